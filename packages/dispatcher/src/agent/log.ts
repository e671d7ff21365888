import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import {
  learnSecrets,
  loadSecrets,
  prepareMemory,
  streamMasker,
  type Workspace,
} from "@anu/workspace";

const LONGEST_LINE = 1024 * 1024;

/** Where to cut a line that is too long to wait for: between two words, if it has any. */
function endOfWords(line: string): number {
  return line.lastIndexOf(" ") + 1 || line.length;
}

/** Appends what a stream says to a log, in whole lines so that no secret is cut and missed. */
export function keepLog(stream: Readable, workspace: Workspace, file: string): void {
  const config = loadSecrets(workspace);
  const mask = streamMasker();
  const decoder = new StringDecoder();
  let pending = "";

  function write(text: string): void {
    // A key may have been made since the last lines.
    learnSecrets(workspace, config);
    const masked = mask(text);
    try {
      prepareMemory(workspace);
      mkdirSync(dirname(file), { recursive: true });
      appendFileSync(file, masked, { mode: 0o600 });
    } catch {
      // A full disk must not end the supervisor, and the agent with it.
    }
  }

  write("");
  stream.on("data", (chunk: Buffer) => {
    pending += decoder.write(chunk);
    let end = pending.lastIndexOf("\n") + 1;
    if (end === 0 && pending.length > LONGEST_LINE) end = endOfWords(pending);
    if (end === 0) return;
    write(pending.slice(0, end));
    pending = pending.slice(end);
  });
  stream.on("close", () => write(pending));
}
