import { runLimited } from "@anu/processes";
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
      switch (outcome.kind) {
        case "exited":
          if (outcome.exitCode === 0) return { kind: "delivered" };
          return { kind: "rejected", reason: `exited ${outcome.exitCode} ${outcome.stderr}` };
        case "killed":
          return { kind: "unavailable", reason: `was killed by ${outcome.signal}` };
        case "timed_out":
          return { kind: "unavailable", reason: `did not end in ${timeout} s` };
        case "not_started":
          return { kind: "unavailable", reason: outcome.reason };
      }
    },
  };
}
