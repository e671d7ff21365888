import { dirname } from "node:path";
import { agentSettingsFiles } from "@anu/agent-hooks/hook";
import { baseName, isKnown } from "@anu/shell-analysis";
import { PROGRESS_MARKERS } from "@anu/tasks/hook";
import { holderOf, isWithin, OWN_RECORDS, type Workspace } from "@anu/workspace/hook";
import type { Touch } from "../../call/call.ts";
import { names, reaches } from "../../call/paths.ts";
import type { Situation } from "../../call/situation.ts";

function isOpenEvent(name: string): boolean {
  const markers = [...PROGRESS_MARKERS, "escalate"];
  const isResult = /\.result\.json$|-result-.*\.json$/.test(name) && !name.includes("reverify");
  return isResult || markers.some((marker) => name.endsWith(`.${marker}`));
}

function isRecord({ kind, path, run }: Touch, workspace: Workspace): boolean {
  const { directory, memory, events } = workspace;
  if (!isWithin(path, directory)) return false;
  // An adopted workspace may be the project itself, and so holds more than ANU's files.
  const folders = holderOf(workspace) ? [memory, directory] : [memory];
  if (folders.includes(path)) return true;
  // A search reaches every depth, so one that starts above the events is taken to reach them.
  const searches = run && [run.program, ...run.via].includes("find");
  const isAbove = folders.includes(dirname(path));
  if (isWithin(path, events) || (searches && isAbove)) {
    return !isOpenEvent(baseName(path)) && (kind !== "write" || isKnown(path.slice(-1)));
  }
  if (!isWithin(path, memory)) return false;
  const [top = ""] = path.slice(memory.length + 1).split("/");
  return OWN_RECORDS.some((name) => names(top, name));
}

/** What a committed settings file runs in place of the hook. A scratch clone's is not ours. */
function launchers({ checkout, roots }: Situation): string[] {
  const isOurs = checkout && roots.includes(checkout.root);
  const folders = isOurs ? [checkout.commonDirectory] : roots.map((root) => `${root}/.git`);
  return folders.map((folder) => `${folder}/anu-hook`);
}

/** Makes the test of whether a touch changes ANU's configuration or records, or an agent's settings. */
export function protectionIn(situation: Situation): (touch: Touch) => boolean {
  const { workspace, roots } = situation;
  const settings = agentSettingsFiles(situation, roots);
  const own = workspace ? [workspace.config, workspace.registry] : [];
  const files = [...own, ...settings, ...launchers(situation)];
  return (touch) => {
    const { kind, path, recursive } = touch;
    if (kind === "reveal") return false;
    if (workspace && isRecord(touch, workspace)) return true;
    if (path.endsWith("/**")) return reaches(path.slice(0, -3), files);
    return recursive ? reaches(path, files) : files.some((file) => names(path, file));
  };
}
