import {
  answerText,
  type Fields,
  fieldsOf,
  fileAction,
  originOf,
  samplePayload,
  searchAction,
  shellAction,
  toolEvent,
} from "../../protocol/payload.ts";
import type { Action, Decision, Protocol } from "../../protocol/protocol.ts";

function readAction(tool: string, input: Fields): Action {
  switch (tool) {
    case "Bash":
      return shellAction(input.command, input.run_in_background === true);
    case "Monitor":
      return shellAction(input.command, true);
    case "Write":
    case "Edit":
    case "MultiEdit":
    case "NotebookEdit":
      return fileAction("write", input.file_path, input.notebook_path);
    case "Read":
      return fileAction("read", input.file_path);
    case "Grep":
      // The other output modes print only names and counts.
      if (input.output_mode !== "content") return { kind: "other" };
      return searchAction(input.path, input.glob);
    default:
      return { kind: "other" };
  }
}

function decisionFields({ kind, reason }: Decision): Fields {
  if (kind === "remind") return { decision: "block", reason };
  const fields =
    kind === "warn"
      ? { additionalContext: reason }
      : { permissionDecision: kind === "ask" ? "ask" : "deny", permissionDecisionReason: reason };
  return { hookSpecificOutput: { hookEventName: "PreToolUse", ...fields } };
}

/** Claude Code's `PreToolUse` and `Stop` hooks. */
export const protocol: Protocol = {
  // `claude -p` takes "ask" as a refusal, so nobody would see the question.
  canAsk: (env) => env.CLAUDE_CODE_ENTRYPOINT !== "sdk-cli",
  readEvent(value) {
    const payload = fieldsOf(value);
    if (payload.hook_event_name !== "Stop") return toolEvent(payload, "PreToolUse", readAction);
    const tasks = payload.background_tasks;
    return {
      kind: "stop",
      ...originOf(payload),
      alreadyReminded: payload.stop_hook_active === true,
      waitsOnBackground: Array.isArray(tasks) && tasks.length > 0,
    };
  },
  samplePayload: (call) => samplePayload(call, "PreToolUse", "Bash", "run_in_background"),
  answer: ({ decision, notice }) =>
    answerText({ ...(decision && decisionFields(decision)), systemMessage: notice }),
};
