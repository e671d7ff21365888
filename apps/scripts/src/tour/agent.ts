import { colour } from "@anu/cli-kit";
import { type Repository, runBinary } from "@anu/test-kit";
import { bashPayload } from "../hook-calls.ts";
import { quote } from "./stage.ts";

/** Shows the hook's answer to a command, which is never run. The tour stops on another answer. */
export async function agentTries(
  { root }: Repository,
  command: string,
  expected: "deny" | "ask" | "nothing",
): Promise<void> {
  console.log(colour.magenta(`  agent> ${command}`));
  const { stdout } = await runBinary("anu-hook", [], {
    cwd: root,
    input: bashPayload(command, root),
  });
  const answer = JSON.parse(stdout || "{}").hookSpecificOutput;
  quote(answer?.permissionDecisionReason ?? colour.dim("(the hook lets it through)"));
  const decision = answer?.permissionDecision ?? "nothing";
  if (decision !== expected) throw new Error(`The hook answered ${decision}, not ${expected}`);
}
