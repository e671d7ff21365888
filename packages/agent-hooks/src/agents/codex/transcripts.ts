import { fileURLToPath } from "node:url";
import { type Fields, fieldsOf, parseFields, textOf } from "../../protocol/payload.ts";
import type { TranscriptFormat } from "../../transcripts/transcripts.ts";
import { protocol } from "./protocol.ts";

const MOST_OPEN_CALLS = 1000;
const OWN_RECORDS: unknown[] = ["session_meta", "turn_context", "response_item", "event_msg"];

/** What Codex did for a call. A call made inside the `exec` tool's script leaves nothing else. */
function readOutcome(item: Fields): [unknown, unknown] | undefined {
  if (item.type === "FileChange") {
    const paths = Object.entries(fieldsOf(item.changes)).flatMap(([path, change]) => [
      path,
      textOf(fieldsOf(change).move_path) ?? [],
    ]);
    return [
      "apply_patch",
      {
        input: paths
          .flat()
          .map((path) => `*** Update File: ${path}`)
          .join("\n"),
      },
    ];
  }
  if (item.type !== "CommandExecution") return undefined;
  const cwd = textOf(item.cwd);
  const workdir = cwd?.startsWith("file:///") ? fileURLToPath(cwd) : cwd;
  return ["exec_command", { command: item.command, workdir }];
}

/** The tool and the input of the call that a record's payload holds. */
function readCall(payload: Fields): [tool: unknown, input: unknown] | undefined {
  switch (payload.type) {
    case "function_call":
      return [payload.name, parseFields(textOf(payload.arguments) ?? "")];
    case "custom_tool_call":
      return payload.name === "exec" ? undefined : [payload.name, payload];
    case "local_shell_call":
      return ["local_shell", payload.action];
    case "item_completed":
      return readOutcome(fieldsOf(payload.item));
    default:
      return undefined;
  }
}

/** Codex's transcripts, which are filed by date and not by project. */
export const transcripts: TranscriptFormat = {
  patterns: () => ["sessions/**/*.jsonl", "archived_sessions/**/*.jsonl"],
  open() {
    let cwd: unknown;
    let session_id: unknown;
    /** Calls that were read as requests, so that their outcomes do not count again. */
    const requested = new Set<string | undefined>();
    return (record) => {
      if (!OWN_RECORDS.includes(record.type)) return undefined;
      const payload = fieldsOf(record.payload);
      if (record.type === "session_meta") session_id = payload.id;
      if (record.type === "session_meta" || record.type === "turn_context")
        cwd = payload.cwd ?? cwd;

      const found = readCall(payload);
      const id = textOf(payload.call_id ?? fieldsOf(payload.item).id);
      if (!found || (payload.item && requested.delete(id))) return [];
      if (!payload.item) requested.add(id);
      // Older versions write no outcomes, so the oldest request is forgotten.
      if (requested.size > MOST_OPEN_CALLS) requested.delete(requested.values().next().value);
      const [tool_name, tool_input] = found;
      const event = protocol.readEvent({ cwd, session_id, tool_name, tool_input });
      return event?.kind === "tool"
        ? [{ id, time: textOf(record.timestamp), folder: textOf(cwd), call: event.call }]
        : [];
    };
  },
};
