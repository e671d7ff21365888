import {
  answerText,
  type Fields,
  fieldsOf,
  fileAction,
  samplePayload,
  searchAction,
  shellAction,
  toolEvent,
} from "../../protocol/payload.ts";
import type { Action, Protocol } from "../../protocol/protocol.ts";

function readAction(tool: string, input: Fields): Action {
  switch (tool) {
    case "run_shell_command":
      return shellAction(input.command, input.is_background === true);
    case "write_file":
    case "replace":
      return fileAction("write", input.file_path);
    case "read_file":
    case "read_many_files":
      return fileAction("read", input.file_path, input.include);
    case "grep_search":
      // `dir_path` is the call's folder already.
      return searchAction(".", input.include_pattern);
    default:
      return { kind: "other" };
  }
}

/** Gemini CLI's `BeforeTool` hook. It cannot add to the model's context, so the user is warned. */
export const protocol: Protocol = {
  canAsk: () => false,
  readEvent: (payload) => toolEvent(fieldsOf(payload), "BeforeTool", readAction, "dir_path"),
  samplePayload: (call) => samplePayload(call, "BeforeTool", "run_shell_command", "is_background"),
  answer({ decision, notice }) {
    if (decision?.kind === "warn") {
      return answerText({ systemMessage: [decision.reason, notice].filter(Boolean).join("\n") });
    }
    const refusal = decision && { decision: "deny", reason: decision.reason };
    return answerText({ ...refusal, systemMessage: notice });
  },
};
