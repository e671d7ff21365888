import { binaryPath } from "@anu/test-kit";
import { checkOut } from "../impact/corpora.ts";
import { againstNode, BARE_NODE, type Benchmark, timeInterleaved } from "./timing.ts";

/** All but the first are rare, so that the search reads every file. */
const TOKENS =
  "pipe makeSemaphore unsafeMakeLatch decodeBase64Url fromCron isLeapYear taggedEnum sumAll formatIsoZoned makeWithTTL".split(
    " ",
  );

const TASK = `# Rename some exports

${TOKENS.map((token) => `- \`${token}\``).join("\n")}

## Verification
- \`npx tsc --noEmit\` passes
- \`grep -r makeSemaphore src\` prints nothing
`;

/** Enriches a task with ten tokens on the source of effect. */
export const benchmark: Benchmark = async () => {
  const { root: cwd, commit } = checkOut("effect");
  commit({ "task-1.md": TASK });
  const patterns = TOKENS.flatMap((token) => ["-e", token]);
  const ms = timeInterleaved(
    {
      node: BARE_NODE,
      grep: { program: "git", args: ["grep", "-lwF", ...patterns], cwd },
      dispatch: { args: [binaryPath("anu-dispatch"), "task-1.md"], cwd },
      subcommand: { args: [binaryPath("anu"), "dispatch", "task-1.md"], cwd },
    },
    15,
  );
  const budget = 6 * ms("node") + ms("grep");
  return [
    againstNode("One `git grep` for ten tokens on effect", ms("grep"), ms("node")),
    {
      ...againstNode("`anu-dispatch` with those tokens", ms("dispatch"), ms("node")),
      target: {
        text: `< 6 × Node + git grep, ${budget.toFixed(0)} ms`,
        met: ms("dispatch") < budget,
      },
    },
    againstNode("The same as `anu dispatch`", ms("subcommand"), ms("node")),
  ];
};
