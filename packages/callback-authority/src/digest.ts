import { createHash } from "node:crypto";

/** The SHA-256 of some data, in hex. */
export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/** What records and output show in place of a key. */
export function fingerprint(key: string): string {
  return `sha256:${sha256(key).slice(0, 12)}`;
}

/** Whether `text` is this key or its fingerprint, which other tools may cut at another length. */
export function namesKey(text: string, key: string): boolean {
  const digits = /^(?:sha256:)?([0-9a-f]{8,64})$/.exec(text.toLowerCase())?.[1];
  return text === key || (digits !== undefined && sha256(key).startsWith(digits));
}
