import { shellWords } from "@anu/processes/quote";
import {
  type Fields,
  fieldsOf,
  fileAction,
  samplePayload,
  shellAction,
  textOf,
  toolEvent,
} from "../../protocol/payload.ts";
import type { Action, Protocol } from "../../protocol/protocol.ts";
import { protocol as claude } from "../claude/protocol.ts";

/** The files that a patch in Codex's format adds, changes, moves or deletes. */
export function patchedFiles(patch: string): string[] {
  const headers = patch.matchAll(/^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm);
  return Array.from(headers, ([, path = ""]) => path.trim());
}

/** A command given as words is most often `bash -lc <script>`, of which a hook sees the script. */
function commandText(words: string[]): string | undefined {
  const isScript =
    words.length === 3 && /(?:^|\/)(?:ba|z)?sh -l?c$/.test(words.slice(0, 2).join(" "));
  return isScript ? words[2] : shellWords(words);
}

/** Hooks see every shell tool as `Bash`; transcripts keep each tool's own name. */
function readAction(tool: string, input: Fields): Action {
  const command = input.command ?? input.cmd;
  switch (tool) {
    case "Bash":
    case "exec_command":
    case "local_shell":
    case "shell":
    case "shell_command":
      return shellAction(
        Array.isArray(command) ? commandText(command.map(String)) : command,
        false,
      );
    case "apply_patch":
      return fileAction("write", patchedFiles(textOf(command ?? input.input) ?? ""));
    default:
      return { kind: "other" };
  }
}

/** Codex's `PreToolUse` hook. It takes Claude Code's answers, but runs the command on `ask`. */
export const protocol: Protocol = {
  canAsk: () => false,
  readEvent: (payload) => toolEvent(fieldsOf(payload), "PreToolUse", readAction, "workdir"),
  samplePayload: (call) => samplePayload(call, "PreToolUse", "Bash"),
  answer: ({ decision, notice }) =>
    claude.answer({
      decision: decision?.kind === "ask" ? { ...decision, kind: "refuse" } : decision,
      notice,
    }),
};
