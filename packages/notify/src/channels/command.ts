import { failureOf, runLimited } from "@anu/processes";
import type { Channel, ConfigOf } from "../channel.ts";
import { batchText } from "../text.ts";

/** A program of the operator's own. The message reaches it on stdin, never in its arguments. */
export function command({ command: line, timeout }: ConfigOf<"command">): Channel {
  const [program, ...args] = typeof line === "string" ? (["sh", "-c", line] as const) : line;
  return {
    send: async (messages, { workspace }) => {
      const notification = {
        schema: "anu.notification.v1",
        kind: messages[0].kind,
        text: batchText(messages),
        messages,
      };
      const outcome = await runLimited(program, args, {
        cwd: workspace.directory,
        timeoutSeconds: timeout,
        input: `${JSON.stringify(notification)}\n`,
      });
      const reason = failureOf(outcome, timeout);
      if (reason === undefined) return { kind: "delivered" };
      if (outcome.kind !== "exited") return { kind: "unavailable", reason };
      return { kind: "rejected", reason: `${reason} ${outcome.stderr}` };
    },
  };
}
