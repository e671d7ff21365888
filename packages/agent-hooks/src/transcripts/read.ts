import { createReadStream, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { globbySync } from "globby";
import { AGENTS } from "../agent.ts";
import { type User, userFolderOf } from "../paths.ts";
import { parseFields } from "../protocol/payload.ts";
import type { PastCall } from "./transcripts.ts";

/** The titles of the agents whose transcripts can be read, as in "A, B or C". */
export function transcriptAgents(): string {
  const titles = Object.values(AGENTS)
    .filter((agent) => agent.transcripts)
    .map((agent) => agent.title);
  const last = titles.pop();
  return `${titles.join(", ")} or ${last}`;
}

function filesIn(folder: string, patterns: string[]): string[] {
  const options = { cwd: folder, dot: true, caseSensitiveMatch: false, expandDirectories: false };
  return globbySync(patterns, options)
    .sort()
    .map((name) => join(folder, name));
}

/** The file at `path`, or the `.jsonl` files at any depth in the folder there. */
export function transcriptsAt(path: string): string[] {
  if (!existsSync(path)) throw new Error(`${path}: no such file or folder; check the path`);
  return statSync(path).isDirectory() ? filesIn(path, ["**/*.jsonl"]) : [path];
}

/** The user's transcripts that may be of sessions in the projects at `roots`. Some are of others. */
export function findTranscripts(user: User, roots: string[]): string[] {
  return Object.values(AGENTS).flatMap(({ paths, transcripts }) =>
    transcripts ? filesIn(userFolderOf(paths, user), transcripts.patterns(roots)) : [],
  );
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
 * Streams the tool calls of any agent's transcript to `visit`.
 * A visit that gives `"stop"` ends the reading.
 */
export async function readTranscript(
  file: string,
  visit: (past: PastCall, line: number) => "stop" | undefined,
): Promise<TranscriptReading> {
  const readers = Object.values(AGENTS).flatMap((agent) => agent.transcripts?.open() ?? []);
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
