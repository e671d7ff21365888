import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readGateRuns } from "@anu/finish-gates/records";
import { binaryPath, cleanEnvironment, type Repository, workspaceFiles } from "@anu/test-kit";
import { workspaceAt } from "@anu/workspace";
import { checkOut } from "../impact/corpora.ts";
import { sampleProject } from "../tour/stage.ts";
import {
  againstNode,
  BARE_NODE,
  type Benchmark,
  type Figure,
  median,
  timeInterleaved,
} from "./timing.ts";

const ROUNDS = 9;

/** Dispatches a task that gives every gate work, changes `file`, and times its finish. */
function timeFinish(name: string, { root, commit, write }: Repository, file: string): Figure[] {
  const runners = ["tsc", "vitest"].map((runner) => ({ name: runner, command: "true" }));
  commit({
    ...workspaceFiles({ gates: { ci_preflight: { runners } } }),
    "task-1.md": `Add a flag.\n## Verification\n- \`cat ${file} | grep -q benchFlag\`\n## allowed_resources\n\`\`\`yaml\npaths: [src/**]\n\`\`\`\n`,
  });
  const dispatch = [binaryPath("anu-dispatch"), "task-1.md", "--register"];
  execFileSync(process.execPath, dispatch, { cwd: root, env: cleanEnvironment(), stdio: "ignore" });
  write({
    [file]: `${readFileSync(join(root, file), "utf8")}\nexport const benchFlag = true;\n`,
    ".anu/memory/reports/task-1.md": `${"- Read the callers, and changed none of them.\n".repeat(100)}\n\`\`\`\n12 passed in 0.4s\n\`\`\``,
  });
  const time = timeInterleaved(
    {
      node: BARE_NODE,
      finish: { args: [binaryPath("anu-finish-task"), "task-1"], cwd: root },
      verify: { args: [binaryPath("anu"), "task", "verify", "task-1"], cwd: root },
    },
    ROUNDS,
  );
  const slowestGates = [...readGateRuns(workspaceAt(join(root, ".anu")))].flatMap((run) =>
    run.kind === "read"
      ? Math.max(...Object.values(run.record.gate_results).map((gate) => gate.duration_ms))
      : [],
  );
  return [
    againstNode(`finish on ${name}, in all`, time("finish"), time("node")),
    againstNode(
      "… beyond its slowest gate",
      time("finish") - median(slowestGates),
      time("node"),
      10,
    ),
    againstNode(`verify on ${name}`, time("verify"), time("node")),
  ];
}

/** What finish-task adds to the time of its slowest gate, on a small and a large project. */
export const benchmark: Benchmark = async () => {
  return [
    ...timeFinish("the sample project", sampleProject(), "src/invoice.ts"),
    ...timeFinish("effect", checkOut("effect"), "src/Option.ts"),
  ];
};
