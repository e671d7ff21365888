import { readFileSync, statSync } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { writeFileSync } from "atomically";
import { checkLocksHeld, fencedDraftOf } from "./fence.ts";

const MEGABYTE = 1024 * 1024;

/** Decodes UTF-8, or UTF-16 with a byte-order mark. `file` names the source in an error. */
export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(`${file}: not UTF-8 text; save it as UTF-8`, { cause });
  }
}

/** Like `decodeText`, but bytes of another encoding become U+FFFD. For text that is only searched. */
export function decodeLoosely(bytes: Uint8Array): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes);
}

/** Reads a text file, or gives `undefined` when there is none. */
export function readTextIfPresent(file: string, limitMegabytes = 64): string | undefined {
  try {
    const stats = statSync(file);
    if (stats.isDirectory()) throw new Error(`${file}: is a folder; name a file`);
    if (stats.size > limitMegabytes * MEGABYTE) {
      throw new Error(`${file}: larger than the limit of ${limitMegabytes} MB; shorten it`);
    }
    return decodeText(readFileSync(file), file);
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "ENOENT") return undefined;
    throw error;
  }
}

/** Reads a text file that must exist. */
export function readText(file: string, limitMegabytes?: number): string {
  const text = readTextIfPresent(file, limitMegabytes);
  if (text === undefined) throw new Error(`${file}: no such file; check the path`);
  return text;
}

/** Replaces a file in one step, making its folder if need be. */
export function writeText(file: string, text: string | Uint8Array, mode?: number): void {
  checkLocksHeld();
  const draft = fencedDraftOf(file);
  writeFileSync(file, text, { mode, tmpCreate: draft ? () => draft : undefined });
}

/** Encodes text as `original` was encoded, with its byte-order mark if it had one. */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const encoding = getBOMEncoding(original);
  if (!encoding) return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}
