import { dirname } from "node:path";
import { baseName, isKnown } from "@anu/shell-analysis";
import { PROGRESS_MARKERS, type Workspace } from "@anu/workspace/hook";
import type { Touch } from "../../call/call.ts";
import { isWithin, names, reaches } from "../../call/paths.ts";
import type { Situation } from "../../call/situation.ts";

const SETTINGS = [
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".codex/hooks.json",
  ".codex/config.toml",
  ".gemini/settings.json",
];

/** ANU's own part of `memory/`. The rest holds what agents write, and other tools' files. */
const RECORDS =
  /^(?:(?:approvals|archive|attempts|cache|callbacks|events|keys|logs|outbox|schedule_history|snapshots|watchdog|watchers|workers)(?:\/|$)|observation\.json$)/;

function isOpenEvent(name: string): boolean {
  const markers = [...PROGRESS_MARKERS, "escalate"];
  const isResult = /\.result\.json$|-result-.*\.json$/.test(name) && !name.includes("reverify");
  return isResult || markers.some((marker) => name.endsWith(`.${marker}`));
}

function isRecord({ kind, path, run }: Touch, { directory, memory, events }: Workspace): boolean {
  if (!isWithin(path, directory)) return false;
  // A search reaches every depth, so one that starts above the events is taken to reach them.
  const searches = run && [run.program, ...run.via].includes("find");
  const isAbove = [memory, directory.endsWith("/.anu") && directory].includes(dirname(path));
  if (isWithin(path, events) || (searches && isAbove)) {
    return !isOpenEvent(baseName(path)) && (kind !== "write" || isKnown(path.slice(-1)));
  }
  return isWithin(path, memory) && RECORDS.test(path.slice(memory.length + 1));
}

/** Makes the test of whether a touch changes ANU's configuration or records, or an agent's settings. */
export function protectionIn({ workspace, roots, home }: Situation): (touch: Touch) => boolean {
  const settings = [...roots, home].flatMap((root) => SETTINGS.map((file) => `${root}/${file}`));
  const files = workspace ? [workspace.config, workspace.registry, ...settings] : settings;
  return (touch) => {
    const { kind, path, recursive } = touch;
    if (kind === "reveal") return false;
    if (workspace && isRecord(touch, workspace)) return true;
    if (path.endsWith("/**")) return reaches(path.slice(0, -3), files);
    return recursive ? reaches(path, files) : files.some((file) => names(path, file));
  };
}
