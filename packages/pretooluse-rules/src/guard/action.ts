import { relative, resolve } from "node:path";
import type { ToolCall } from "@anu/agent-hooks/hook";
import type { Run } from "@anu/shell-analysis";

/** A subcommand such as `test`. Any other argument may be a secret, and is left out. */
const SUBCOMMAND = /^[a-z][a-z:-]{1,11}$/;
const TAKE_SUBCOMMANDS = ["git", "gh", "npm", "pnpm", "yarn", "bun", "cargo", "go", "make", "anu"];

function nameOf({ program, operands: [first = ""] }: Run): string {
  const isShown = TAKE_SUBCOMMANDS.includes(program) && SUBCOMMAND.test(first);
  return isShown ? `${program} ${first}` : program;
}

/** A call in a few words, for the status. It is cheap, and holds no argument that could be secret. */
export function describeAction(call: ToolCall, runs: Run[]): string {
  if (call.kind === "other") return call.tool;
  if (call.kind === "shell") {
    const programs = runs.filter(({ program }) => program !== "" && program !== "cd");
    return programs.slice(0, 3).map(nameOf).join(", ") || call.tool;
  }
  const [path = "."] = call.paths;
  return `${call.tool} ${relative(call.cwd, resolve(call.cwd, path))}`;
}
