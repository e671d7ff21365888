import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { readJson } from "@anu/files";
import { analyseCommand, type Run } from "@anu/shell-analysis";
import { maskSecrets } from "@anu/workspace/hook";
import * as z from "zod";
import { effectFault } from "./effects.ts";
import { onlyReads, programFault, scriptOf } from "./programs.ts";

/** What an assertion may run, and where. An entry may name a subcommand, as `go test` does. */
export interface AssertionPolicy {
  projectRoot: string;
  allowedCommands: readonly string[];
}

/** Whether a command may be run as an assertion. `onlyReads` is false for tests and builds. */
export type Vetting =
  { kind: "allowed"; warnings: string[]; onlyReads: boolean } | { kind: "refused"; reason: string };

const manifest = z.object({ scripts: z.record(z.string(), z.unknown()).default({}) });

/** The variables that a command names, less those that hold secrets, which so stay unknown. */
function harmlessVariables(command: string): Record<string, string> {
  const entries = Object.entries(process.env).flatMap(([name, value = ""]) => {
    const setting = `${name}=${value}`;
    return command.includes(name) && maskSecrets(setting) === setting ? [[name, value]] : [];
  });
  return Object.fromEntries(entries);
}

function warningsOn(run: Run): string[] {
  if (run.program === "curl" && !run.flag("f", "fail", "fail-with-body")) {
    return ["curl without -f passes on an HTTP error; add -f"];
  }
  const script = scriptOf(run);
  const isHere = !run.flag("prefix", "C", "dir", "cwd", "w", "workspace", "filter", "F");
  if (script === undefined || run.wraps || !isHere) return [];
  const scripts = readJson(join(run.cwd, "package.json"), manifest)?.scripts ?? {};
  return script in scripts ? [] : [`package.json has no "${script}" script yet`];
}

/** Decides whether a command may be an assertion, by every program that it would run. */
export function vetAssertion(command: string, policy: AssertionPolicy): Vetting {
  const place = { projectRoot: resolve(policy.projectRoot), home: homedir() };
  const env = harmlessVariables(command);
  const analysis = analyseCommand(command, { ...place, cwd: place.projectRoot, env });
  // What a script of the project's does inside is for whoever allowed that script to judge.
  const runs = analysis.runs.filter(({ script }) => script === undefined);
  const [reason] = [
    ...analysis.problems.map((problem) => `it cannot be read: ${problem}`),
    ...runs.flatMap((run) => programFault(run, policy.allowedCommands) ?? []),
    ...runs.flatMap((run) => effectFault(run, place) ?? []),
    ...(runs.every(({ program }) => program === "" || program === "cd")
      ? ["it checks nothing"]
      : []),
  ];
  if (reason !== undefined) return { kind: "refused", reason };
  return {
    kind: "allowed",
    warnings: [...new Set(runs.flatMap(warningsOn))],
    onlyReads: runs.every(onlyReads),
  };
}
