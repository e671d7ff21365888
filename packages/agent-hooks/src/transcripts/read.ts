import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseFields } from "../protocols/payload.ts";
import type { User } from "../settings/settings.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import type { PastCall } from "./transcripts.ts";

const FORMATS = [claude, codex];

/** The file at `path`, or the `.jsonl` files at any depth in the folder there. */
export function transcriptsAt(path: string): string[] {
  if (!existsSync(path)) throw new Error(`${path}: no such file or folder; check the path`);
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((name) => name.toLowerCase().endsWith(".jsonl"))
    .sort()
    .map((name) => join(path, name));
}

/** The user's transcripts that may be of sessions in the projects at `roots`. Some are of others. */
export function findTranscripts(user: User, roots: string[]): string[] {
  const folders = FORMATS.flatMap((format) => format.folders(user, roots));
  return folders.filter((folder) => existsSync(folder)).flatMap(transcriptsAt);
}

/**
 * Newer versions of `readline` also split at a U+2028 inside a JSON string, and split2 takes
 * quadratic time over a long line, such as one that holds an image.
 */
async function* linesOf(file: string): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of createReadStream(file, "utf8")) {
    const [first, ...others]: string[] = chunk.split("\n");
    const lines = [rest + first, ...others];
    rest = lines.pop() ?? "";
    yield* lines;
  }
  yield rest;
}

/** How the reading of one file went. */
export interface TranscriptReading {
  /** Whether any line was a record of a known agent. */
  recognised: boolean;
  /** Lines that are not JSON, such as one that a killed client cut short. */
  damagedLines: number;
}

/**
 * Streams the tool calls of a Claude Code or Codex transcript to `visit`.
 * A visit that gives `"stop"` ends the reading.
 */
export async function readTranscript(
  file: string,
  visit: (past: PastCall, line: number) => "stop" | undefined,
): Promise<TranscriptReading> {
  const readers = FORMATS.map((format) => format.open());
  const reading = { recognised: false, damagedLines: 0 };
  let line = 0;
  for await (const raw of linesOf(file)) {
    line += 1;
    // A byte-order mark counts as white space here.
    const text = raw.trim();
    const record = parseFields(text);
    if (!record) {
      if (text !== "") reading.damagedLines += 1;
      continue;
    }
    for (const read of readers) {
      const calls = read(record);
      if (calls) reading.recognised = true;
      if (calls?.some((past) => visit(past, line) === "stop")) return reading;
    }
  }
  return reading;
}
