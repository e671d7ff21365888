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

/** The folders under `memory/` that hold what agents write, and the plans of other tools. */
const OPEN_FOLDER = /^(?:tasks|reports|heartbeats|results|plans|screenshots)\//;

function isOpenEvent(name: string): boolean {
  const markers = [...PROGRESS_MARKERS, "escalate"];
  const isResult = /\.result\.json$|-result-.*\.json$/.test(name) && !name.includes("reverify");
  return isResult || markers.some((marker) => name.endsWith(`.${marker}`));
}

function isRecord(path: string, { memory, events }: Workspace): boolean {
  if (!isWithin(path, memory) || !isKnown(path.slice(-1))) return false;
  if (OPEN_FOLDER.test(path.slice(memory.length + 1))) return false;
  return !(isWithin(path, events) && isOpenEvent(baseName(path)));
}

/** Whether a touch changes ANU's configuration or records, or an agent's settings. */
export function isProtected({ kind, path, recursive }: Touch, situation: Situation): boolean {
  if (kind === "reveal") return false;
  const { workspace, roots, home } = situation;
  const settings = [...roots, home].flatMap((root) => SETTINGS.map((file) => `${root}/${file}`));
  const files = workspace ? [workspace.config, workspace.registry, ...settings] : settings;
  const takesFolders = recursive || path.endsWith("/**");
  const target = path.endsWith("/**") ? path.slice(0, -3) : path;
  return (
    files.some((file) => (takesFolders ? reaches(target, file) : names(path, file))) ||
    (workspace !== undefined && isRecord(path, workspace))
  );
}
