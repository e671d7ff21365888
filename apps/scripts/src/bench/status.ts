import { binaryPath } from "@anu/test-kit";
import { makeHistory } from "../history.ts";
import { BARE_NODE, type Benchmark, type Figure, timeInterleaved } from "./timing.ts";

const COMMANDS = [
  "status",
  "status task-7",
  "status --prometheus",
  "status --html .anu/memory/status.html",
  "prune --days 20 --dry-run",
];

/** The commands that read the record, on a usual workspace and on one ten times its size. */
export const benchmark: Benchmark = async () => {
  const [usual, large] = [makeHistory(200, 2000), makeHistory(2000, 20_000)];
  return COMMANDS.map((command): Figure => {
    const args = [binaryPath("anu"), ...command.split(" ")];
    const ms = timeInterleaved(
      { node: BARE_NODE, usual: { args, cwd: usual.root }, large: { args, cwd: large.root } },
      5,
    );
    const growth = ms("large") / ms("usual");
    return {
      what: `\`anu ${command}\` on 200 tasks and 2,000 markers, then on ten times as many`,
      value: `${ms("usual").toFixed(0)} ms (${(ms("usual") / ms("node")).toFixed(1)} × Node), then ${ms("large").toFixed(0)} ms`,
      target: { text: "≤ 10 × as long", met: growth <= 10 },
    };
  });
};
