import { spawnSync } from "node:child_process";
import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  binaryPath,
  cleanEnvironment,
  makeFolder,
  makeRepository,
  workspaceFiles,
} from "@anu/test-kit";
import { type Benchmark, PEAK_MEMORY } from "./timing.ts";

const CALLS_PER_HIT = 500;

/** No two commands are alike, so that nothing can be remembered from one to the next. */
const COMMANDS: ((n: number) => string)[] = [
  (n) => `git diff --stat HEAD~${n} && git status --short`,
  (n) => `cd packages/p${n} && npm test 2>&1 | tail -20`,
  (n) => `grep -rn "name${n}" src --include='*.ts' | head`,
  (n) => `for f in src/m${n}/*.ts; do wc -l "$f"; done`,
  (n) => `git add -A && git commit -m "$(cat <<'EOF'\nFix case ${n}\n\nIt lost a row.\nEOF\n)"`,
  (n) => `rm -rf dist/b${n} && python3 -m pytest tests/test_${n}.py -q`,
];

function toolUse(n: number, cwd: string): object {
  if (n % CALLS_PER_HIT === 0) return { name: "Bash", input: { command: `gh run watch ${n}` } };
  const command = COMMANDS[n % (COMMANDS.length + 2)]?.(n);
  if (command) return { name: "Bash", input: { command } };
  return { name: n % 2 ? "Read" : "Edit", input: { file_path: `${cwd}/src/f${n}.ts` } };
}

/** A Claude Code transcript in which each call is followed by a kilobyte of output. */
export function writeTranscript(calls: number, cwd: string): string {
  const file = join(makeFolder(), "session.jsonl");
  const output = [{ type: "tool_result", content: "a line of output\n".repeat(60) }];
  for (let n = 0; n < calls; n += 1) {
    const origin = { cwd, sessionId: "s", timestamp: new Date(n * 1000).toISOString() };
    const content = [{ type: "tool_use", id: `toolu_${n}`, ...toolUse(n, cwd) }];
    const call = JSON.stringify({ type: "assistant", ...origin, message: { content } });
    const result = JSON.stringify({ type: "user", ...origin, message: { content: output } });
    appendFileSync(file, `${call}\n${result}\n`);
  }
  return file;
}

function measure(calls: number): { what: string; perSecond: number; peakMegabytes: number } {
  const { root } = makeRepository(workspaceFiles());
  const file = writeTranscript(calls, root);
  const args = ["--import", PEAK_MEMORY, binaryPath("anu"), "replay", "--json", file];
  const start = performance.now();
  const run = spawnSync(process.execPath, args, {
    cwd: root,
    env: cleanEnvironment(),
    encoding: "utf8",
  });
  const seconds = (performance.now() - start) / 1000;
  const result = JSON.parse(run.stdout);
  if (result.calls !== calls || result.hits.length !== calls / CALLS_PER_HIT) {
    throw new Error(
      `replay judged ${result.calls} of ${calls} calls, with ${result.hits?.length} hits`,
    );
  }
  return {
    what: `${calls.toLocaleString("en")} calls (${Math.round(statSync(file).size / 1e6)} MB)`,
    perSecond: Math.round(calls / seconds),
    peakMegabytes: Math.round(Number(run.stderr) / 1024),
  };
}

/** The whole `anu replay` process, storing its hits, on a long session and on ten times that. */
export const benchmark: Benchmark = async () => {
  const usual = measure(20_000);
  const large = measure(200_000);
  const growth = large.peakMegabytes / usual.peakMegabytes;
  return [
    ...[usual, large].map(({ what, perSecond }) => ({
      what: `replay of ${what}`,
      value: `${perSecond.toLocaleString("en")} calls a second`,
      target: { text: "≥ 10,000", met: perSecond >= 10_000 },
    })),
    {
      what: "peak memory of each",
      value: `${usual.peakMegabytes} MB, ${large.peakMegabytes} MB`,
      target: { text: "≤ 1.25 × for 10 × the calls", met: growth <= 1.25 },
    },
  ];
};
