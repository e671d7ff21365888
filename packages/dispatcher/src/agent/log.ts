import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { maskSecrets } from "@anu/workspace";

const LONGEST_LINE = 1024 * 1024;
const SECRET_NAME = /(?:KEY|TOKEN|SECRET|PASSWORD)$/;

/** Appends what a stream says to a log, in whole lines so that no secret is cut and missed. */
export function keepLog(stream: Readable, file: string): void {
  const known = Object.entries(process.env).flatMap(([name, value = ""]) =>
    SECRET_NAME.test(name) && value.length >= 8 ? value : [],
  );
  const decoder = new StringDecoder();
  let pending = "";
  const flush = (end: number): void => {
    const text = pending.slice(0, end);
    pending = pending.slice(end);
    try {
      mkdirSync(dirname(file), { recursive: true });
      appendFileSync(file, maskSecrets(text, known), { mode: 0o600 });
    } catch {
      // A full disk must not end the supervisor, and the agent with it.
    }
  };
  flush(0);
  stream.on("data", (chunk: Buffer) => {
    pending += decoder.write(chunk);
    flush(pending.length > LONGEST_LINE ? pending.length : pending.lastIndexOf("\n") + 1);
  });
  stream.on("close", () => flush(pending.length));
}
