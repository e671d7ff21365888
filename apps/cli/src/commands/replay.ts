import {
  configOf,
  counted,
  defineCommand,
  jsonOption,
  oneLine,
  optionalWorkspace,
  printNote,
  printResult,
  table,
  withProgress,
  workspaceOption,
} from "@anu/cli-kit";
import { type Replay, type ReplayHit, replay } from "@anu/setup";
import { USER } from "../setup/installation.ts";

const SHOWN_PER_RULE = 5;

function rowsOf(hits: ReplayHit[]): string[][] {
  const rules = [...new Set(hits.map(({ rule }) => rule))];
  return rules.flatMap((rule) => {
    const own = hits.filter((hit) => hit.rule === rule);
    const latest = own.toSorted((a, b) => (b.time ?? "").localeCompare(a.time ?? ""));
    const rows = latest
      .slice(0, SHOWN_PER_RULE)
      .map(({ id, time, command }) => [
        rule,
        id ?? "-",
        oneLine(time ?? "-").slice(0, 10),
        oneLine(command, 70),
      ]);
    const rest = own.length - rows.length;
    return rest > 0 ? [...rows, [rule, "", "", `… and ${rest} more, which --json lists`]] : rows;
  });
}

function describe({ transcripts, calls, hits }: Replay): string {
  if (transcripts === 0) {
    return "Found no Claude Code or Codex transcript of this project. To replay others, name a file or a folder.";
  }
  const judged = `Judged ${counted(calls, "call")} in ${counted(transcripts, "transcript")}`;
  if (hits.length === 0) return `${judged}: no rule matches any.`;
  const next = hits[0]?.id
    ? "Mark each hit right or wrong with `anu audit label`."
    : "To keep and label the hits, run `anu init` and replay again.";
  const grid = table(["Rule", "Hit", "Day", "Call"], rowsOf(hits));
  return `${judged}: ANU would have caught ${hits.length}.\n\n${grid}\n\n${next}`;
}

export const command = defineCommand(
  "replay",
  "Show what the rules would have caught in past Claude Code and Codex sessions",
  "anu replay",
  "anu replay ~/.claude/projects",
)
  .argument("[paths...]", "transcripts, or folders of them (default: this project's)")
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (paths, options) => {
    const result = await withProgress("Replaying", (update) =>
      replay({
        paths,
        folder: process.cwd(),
        user: USER,
        config: configOf(options),
        workspace: optionalWorkspace(options),
        onProgress: (done, total) => update(`Replaying transcript ${done + 1} of ${total}`),
      }),
    );
    for (const warning of result.warnings) printNote(`warning: ${oneLine(warning, 600)}`);
    printResult(options, result, describe);
  });
