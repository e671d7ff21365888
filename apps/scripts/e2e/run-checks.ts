import { spawnSync } from "node:child_process";
import { type PreflightOptions, runChecks } from "@anu/ci-preflight";
import { type Files, makeFolder, type Repository, writeFiles } from "@anu/test-kit";
import { expect } from "vitest";

Object.assign(process.env, { GOPROXY: "off", GOTOOLCHAIN: "local", CARGO_NET_OFFLINE: "true" });

/** Whether a command fails, as it does where a tool that Debian lacks is not installed. */
export function lacks(program: string, ...args: string[]): boolean {
  return spawnSync(program, args.length > 0 ? args : ["--version"]).status !== 0;
}

/** Runs a project's checks, and makes sure that they leave its work tree as it was. */
export async function check({ root, git }: Repository, options?: PreflightOptions, seconds = 120) {
  const before = git("status", "--porcelain");
  const results = await runChecks({ root }, { timeout_per_runner: seconds }, options);
  expect(git("status", "--porcelain")).toBe(before);
  return results;
}

/** Runs checks in a scratch tree that holds the project's last commit and some edits. */
export function checkCopy(project: Repository, edits: Files, options?: PreflightOptions) {
  const root = makeFolder();
  project.git("clone", "--quiet", ".", root);
  writeFiles(root, edits);
  return runChecks({ root }, {}, { ...options, installedRoot: project.root });
}

/** Each test of a result as `file name status`, in order. */
export function statuses(result?: { tests?: { file: string; name: string; status: string }[] }) {
  return result?.tests?.map(({ file, name, status }) => `${file} ${name} ${status}`).sort();
}
