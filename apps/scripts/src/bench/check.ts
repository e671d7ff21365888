import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { binaryPath, makeRepository, REPOSITORY_ROOT } from "@anu/test-kit";
import { type Benchmark, type Figure, median, type Timed, timeOnce } from "./timing.ts";

/** A checkout with its dependencies installed, and what its developers run. */
interface Subject {
  root: string;
  ownCommand: string;
  commits: number;
}

/** The milliseconds that one commit took in each way. */
interface Times {
  own: number;
  check: number;
  affected: number;
}

/** These say where a toolchain lives, which a fresh home would hide. */
const TOOLCHAIN_VARIABLES = ["RUSTUP_HOME", "CARGO_HOME", "GOCACHE", "GOMODCACHE"];

function sampleProject(): Subject {
  const { root, commit } = makeRepository();
  const filter = (path: string): boolean => !path.endsWith("node_modules");
  cpSync(join(REPOSITORY_ROOT, "fixtures/sample-project"), root, { recursive: true, filter });
  symlinkSync(join(REPOSITORY_ROOT, "node_modules"), join(root, "node_modules"));
  commit();
  commit({ "src/version.ts": "export const VERSION = 1;\n" });
  return { root, ownCommand: "tsc && vitest run", commits: 1 };
}

function timeCommit({ root: cwd, ownCommand }: Subject): Times {
  const env: Record<string, string> = { CI: "true" };
  for (const name of TOOLCHAIN_VARIABLES) {
    const value = process.env[name];
    if (value) env[name] = value;
  }
  const own: Timed = { program: "sh", args: ["-c", ownCommand], cwd, env };
  const check = [binaryPath("anu"), "check", "--base", "HEAD~1"];
  // Whichever ran first would pay for the build caches of all.
  timeOnce(own);
  return {
    own: timeOnce(own),
    check: timeOnce({ args: check, cwd, env }),
    affected: timeOnce({ args: [...check, "--affected-only"], cwd, env }),
  };
}

/** Checks out each of the latest commits in turn. One that is red in either way is left out. */
function timeCommits(subject: Subject): Times[] {
  const git = (...args: string[]): string =>
    execFileSync("git", args, { cwd: subject.root, encoding: "utf8" }).trim();
  if (git("status", "--porcelain", "--untracked-files=no")) {
    throw new Error(`${subject.root}: has uncommitted edits; pass a clean checkout`);
  }
  const start = git("branch", "--show-current") || git("rev-parse", "HEAD");
  const times: Times[] = [];
  for (const commit of git("rev-list", "--first-parent", `-${subject.commits}`, "HEAD").split(
    "\n",
  )) {
    git("checkout", "--quiet", commit);
    try {
      times.push(timeCommit(subject));
    } catch (error) {
      console.error(`${commit} is red, and is left out: ${String(error).slice(0, 300)}`);
    }
  }
  git("checkout", "--quiet", start);
  if (times.length === 0) throw new Error(`${subject.root}: no commit is green; check the command`);
  return times;
}

function figuresOf(times: Times[], ownCommand: string): Figure[] {
  const medianOf = (pick: (each: Times) => number): number => median(times.map(pick));
  const shown = (way: keyof Times): string => `${medianOf((each) => each[way]).toFixed(0)} ms`;
  const excess = medianOf(({ own, check }) => check - 1.1 * own);
  const gain = medianOf(({ own, affected }) => own / affected);
  return [
    { what: `\`${ownCommand}\`, on ${times.length} green commits`, value: shown("own") },
    {
      what: "anu check",
      value: shown("check"),
      target: { text: "at most a tenth and 500 ms more", met: excess <= 500 },
    },
    {
      what: "anu check --affected-only",
      value: `${shown("affected")}, ${gain.toFixed(1)} × as fast`,
    },
  ];
}

/** `anu check` beside a project's own commands. It takes a checkout, its commands and a number of commits. */
export const benchmark: Benchmark = async ([root, ownCommand = "npm test", commits = "10"]) => {
  const subject = root
    ? { root: resolve(process.env.INIT_CWD ?? ".", root), ownCommand, commits: Number(commits) }
    : sampleProject();
  return figuresOf(timeCommits(subject), subject.ownCommand);
};
