import { existsSync, realpathSync } from "node:fs";
import { originOf, type ProcessEntry, type ProcessTable, startedWith } from "@anu/processes";
import type { Workspace } from "@anu/workspace";
import type { Attempt } from "./attempt.ts";
import { idFinder } from "./ids.ts";

/** Someone who looks at a task is not working on it. */
const ONLOOKER =
  /^(?:\S*\/)?(?:less|more|tail|grep|watch|n?vim?|nano|emacs)(?: |$)|\banu(?:\.cjs)? (?:status|task) /;

/** This process and those above it, whose command lines may name any task. */
function ownLineage(table: ProcessTable): Set<number> {
  const lineage = new Set<number>();
  let each = table.get(process.pid);
  for (; each && !lineage.has(each.pid); each = table.get(each.parent)) lineage.add(each.pid);
  return lineage;
}

/** The task that a process was started for, unless that task is another workspace's. */
function taskOf(pid: number, workspace: Workspace): string | undefined {
  const id = startedWith(pid, "ANU_TASK_ID");
  const folder = id && startedWith(pid, "ANU_WORKSPACE");
  if (!folder) return id;
  return existsSync(folder) && realpathSync(folder) === realpathSync(workspace.directory)
    ? id
    : undefined;
}

/** Sorts every process once, and gives a finder of one that works for a task beside its agent. */
export function toolFinder(
  workspace: Workspace,
  attempts: Attempt[],
  table: ProcessTable,
): (attempt: Attempt) => string | undefined {
  const idsIn = idFinder(attempts.map(({ id }) => id));
  const lineage = ownLineage(table);
  const byGroup = new Map<number, ProcessEntry>();
  const byVariable = new Map<string | undefined, ProcessEntry>();
  const byName = new Map<string, ProcessEntry>();
  // Oldest first, so that each map keeps its youngest.
  for (const each of [...table.values()].sort((a, b) => Number(a.started) - Number(b.started))) {
    if (each.zombie || each.pid === process.pid) continue;
    byVariable.set(taskOf(each.pid, workspace), each);
    if (lineage.has(each.pid)) continue;
    byGroup.set(each.group, each);
    if (!ONLOOKER.test(each.command)) for (const id of idsIn(each.command)) byName.set(id, each);
  }

  const find = ({ id, entry }: Attempt): ProcessEntry | undefined => {
    if (entry.pid === undefined) return byVariable.get(id) ?? byName.get(id);
    if (originOf(entry) !== "this_boot") return undefined;
    // A group keeps its leader's pid from being reused, so a live leader leads another group.
    const inGroup = table.get(entry.pid)?.zombie === false ? undefined : byGroup.get(entry.pid);
    const marked = byVariable.get(id);
    const isLeftOver = Number(marked?.started) < Number(entry.pid_started);
    return inGroup ?? (isLeftOver || marked?.pid === entry.supervisor?.pid ? undefined : marked);
  };
  return (attempt) => {
    const tool = find(attempt);
    // Only the program's name: its arguments may hold a secret.
    const name = tool?.command.split(" ")[0]?.split("/").at(-1);
    return tool && `${name} (pid ${tool.pid}) is running for it`;
  };
}
