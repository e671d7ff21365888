import { binaryPath } from "@anu/test-kit";
import { makeHistory } from "../history.ts";
import { againstNode, BARE_NODE, type Benchmark, timeInterleaved } from "./timing.ts";

const JUST_READ = 'for (const name of fs.readdirSync(".")) fs.readFileSync(name, "utf8")';

/** `anu audit`, against a process that only reads the same files. */
export const benchmark: Benchmark = async () => {
  const [small, large] = [makeHistory(20, 1000), makeHistory(20, 100_000)];
  const args = [binaryPath("anu"), "audit", "--json"];
  const ms = timeInterleaved(
    {
      node: BARE_NODE,
      small: { args, cwd: small.root },
      large: { args, cwd: large.root },
      read: {
        args: ["-e", `const fs = require("node:fs"); ${JUST_READ}`],
        cwd: large.workspace.events,
      },
    },
    7,
  );
  const ratio = ms("large") / ms("read");
  return [
    againstNode("An audit of 1,000 markers", ms("small"), ms("node")),
    { what: "Only reading 100,000 markers", value: `${ms("read").toFixed(0)} ms` },
    {
      what: "An audit of 100,000 markers",
      value: `${ms("large").toFixed(0)} ms, ${ratio.toFixed(2)} × only reading them`,
      target: { text: "≤ 2 ×", met: ratio <= 2 },
    },
  ];
};
