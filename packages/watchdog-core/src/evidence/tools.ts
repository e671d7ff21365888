import { existsSync, realpathSync } from "node:fs";
import { originOf, type ProcessEntry, type ProcessTable, startedWith } from "@anu/processes";
import type { Attempt } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import type { Evidence } from "./evidence.ts";
import { idFinder } from "./ids.ts";

/** Someone who looks at a task is not working on it. */
const ONLOOKER = /^(?:\S*\/)?(?:less|more|tail|grep|watch|n?vim?|nano|emacs)(?: |$)/;
/** ANU's own commands record their work, and the id in their arguments may be another workspace's. */
const ANU_COMMAND =
  /^(?:(?:\S*\/)?(?:node|npx|npm exec|\w*sh -c) )?(?:\S*\/)?anu(?:-dispatch|-finish-task)?(?:\.cjs)? /;
/** Another tool's finish-task, run directly or by an interpreter. It leaves no record. */
const FINISH_SCRIPT = /^(?:\S+ (?:-\w+ )?)?(?:\S*\/)?finish[-_]task(?:\.\w+)? /;

/** Every process that may work for a task, by what ties it to one. */
interface Candidates {
  byGroup: Map<number, ProcessEntry>;
  byVariable: Map<string, ProcessEntry>;
  byName: Map<string, ProcessEntry>;
  finishing: Map<string, ProcessEntry>;
}

/** This process and those above it, whose command lines may name any task. */
function ownLineage(table: ProcessTable): Set<number> {
  const lineage = new Set<number>();
  let each = table.get(process.pid);
  for (; each && !lineage.has(each.pid); each = table.get(each.parent)) lineage.add(each.pid);
  return lineage;
}

function isOfAnotherWorkspace(pid: number, workspace: Workspace): boolean {
  const folder = startedWith(pid, "ANU_WORKSPACE");
  if (!folder) return false;
  return !existsSync(folder) || realpathSync(folder) !== realpathSync(workspace.directory);
}

function sortProcesses(workspace: Workspace, attempts: Attempt[], table: ProcessTable): Candidates {
  const idsIn = idFinder(attempts.map(({ id }) => id));
  const lineage = ownLineage(table);
  const found: Candidates = {
    byGroup: new Map(),
    byVariable: new Map(),
    byName: new Map(),
    finishing: new Map(),
  };
  // Oldest first, so that each map keeps its youngest.
  for (const each of [...table.values()].sort((a, b) => Number(a.started) - Number(b.started))) {
    const { pid, group, command, zombie } = each;
    if (zombie || pid === process.pid) continue;
    if (!lineage.has(pid)) found.byGroup.set(group, each);

    const startedFor = startedWith(pid, "ANU_TASK_ID");
    if (startedFor && isOfAnotherWorkspace(pid, workspace)) continue;
    if (startedFor) found.byVariable.set(startedFor, each);

    if (lineage.has(pid) || ONLOOKER.test(command) || ANU_COMMAND.test(command)) continue;
    const named = FINISH_SCRIPT.test(command) ? found.finishing : found.byName;
    for (const id of idsIn(command)) named.set(id, each);
  }
  return found;
}

function toolOf(
  { id, entry }: Attempt,
  { byGroup, byVariable, byName }: Candidates,
  table: ProcessTable,
): ProcessEntry | undefined {
  if (entry.pid === undefined) return byVariable.get(id) ?? byName.get(id);
  if (originOf(entry) !== "this_boot") return undefined;
  // A group keeps its leader's pid from being reused, so a live leader leads another group.
  const inGroup = table.get(entry.pid)?.zombie === false ? undefined : byGroup.get(entry.pid);
  const marked = byVariable.get(id);
  const isLeftOver = Number(marked?.started) < Number(entry.pid_started);
  return inGroup ?? (isLeftOver || marked?.pid === entry.supervisor?.pid ? undefined : marked);
}

/** Sorts every process once, and gives a finder of those that work for a task beside its agent. */
export function toolFinder(
  workspace: Workspace,
  attempts: Attempt[],
  table: ProcessTable,
): (attempt: Attempt) => Pick<Evidence, "tool" | "worker"> {
  const candidates = sortProcesses(workspace, attempts, table);
  return (attempt) => {
    const tool = toolOf(attempt, candidates, table);
    const finishing = candidates.finishing.get(attempt.id);
    // Only the program's name: its arguments may hold a secret.
    const name = tool?.command.split(" ")[0]?.split("/").at(-1);
    return {
      tool: tool && `${name} (pid ${tool.pid}) is running for it`,
      worker: finishing && `its finish-task (pid ${finishing.pid}) is running`,
    };
  };
}
