import { readJson } from "@anu/files";
import type * as z from "zod";
import type { HookEntry } from "./entries.ts";

/** Something that keeps the hook from working, and what to do about it. */
export interface Obstacle {
  problem: string;
  fix: string;
}

/** Whose settings and transcripts to read. */
export interface User {
  home: string;
  env: NodeJS.ProcessEnv;
}

/** ANU's entry in one work tree. */
export interface Installed extends User {
  root: string;
  /** The main checkout, when `root` is a linked worktree; else `root`. */
  mainRoot: string;
  file: string;
  entry: HookEntry;
}

/** Where one agent keeps its hooks, and what it takes for them to run. */
export interface AgentSettings {
  /** The agent's name in messages. */
  title: string;
  /** Its project settings, from the project root. A new entry goes in the first. */
  files: readonly [string, ...string[]];
  /** The events that ANU answers. The first comes before each tool call. */
  events: readonly [string, ...string[]];
  /** The hook's time limit, in the agent's own unit. */
  timeout: number;
  /** What it calls its shell tool in a payload. */
  shellTool: string;
  /** What it puts up with in a settings file, beyond strict JSON. */
  tolerates: { comments: boolean; byteOrderMark: boolean };
  /** Why the agent would skip an entry that is in its settings. */
  findObstacles(installed: Installed): Obstacle[];
}

/** Of settings files that override one another, the first that sets a value, and that value. */
export function firstSetting<Shape, Value>(
  files: string[],
  shape: z.ZodType<Shape>,
  pick: (settings: Shape) => Value | undefined,
): { file: string; value: Value } | undefined {
  for (const file of files) {
    const settings = readJson(file, shape);
    const value = settings && pick(settings);
    if (value !== undefined) return { file, value };
  }
  return undefined;
}
