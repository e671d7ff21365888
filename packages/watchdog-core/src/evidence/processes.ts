import { livenessOf, originOf, type ProcessTable, readProcessTable } from "@anu/processes";
import { parseTime, readWorkers } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import { type Attempt, during } from "./attempt.ts";
import type { Agent, Evidence } from "./evidence.ts";
import { toolFinder } from "./tools.ts";

/** How the supervisor saw the agent end, if it did. */
export function readExit(attempt: Attempt): Pick<Evidence, "agent" | "exitedAt"> | undefined {
  const { exited_at, exit_code, exit_signal } = attempt.entry;
  const exitedAt = during(attempt, parseTime(exited_at));
  if (exitedAt === undefined) return undefined;
  const ending = exit_signal
    ? `was killed by ${exit_signal}`
    : `exited with code ${exit_code ?? "unknown"}`;
  return { agent: { kind: "exited", detail: `its agent ${ending}` }, exitedAt };
}

function readAgent({ entry }: Attempt, table: ProcessTable): Agent {
  const { pid, supervisor } = entry;
  if (pid === undefined) {
    return supervisor && livenessOf(supervisor, table) === "alive"
      ? { kind: "running", detail: `dispatch (pid ${supervisor.pid}) is starting its agent` }
      : { kind: "unrecorded", detail: "it has no pid on record, and no process names it" };
  }
  const agent = `its agent (pid ${pid})`;
  const origin = originOf(entry);
  if (origin === "other_host")
    return { kind: "elsewhere", detail: `${agent} is on the host ${entry.host}` };
  if (origin === "earlier_boot")
    return { kind: "exited", detail: `${agent} ended when the machine restarted` };
  const liveness = livenessOf({ ...entry, pid }, table);
  if (liveness === "unknown") throw new Error(`${agent} is hidden from this user`);
  if (liveness === "alive") return { kind: "running", detail: `${agent} is running` };
  return {
    kind: "exited",
    detail: `${agent} ${table.get(pid)?.zombie ? "is a zombie" : "is gone"}`,
  };
}

/** Reads the process table once, and gives what it says of each attempt. */
export function readProcesses(
  workspace: Workspace,
  attempts: Attempt[],
): (attempt: Attempt) => Pick<Evidence, "agent" | "tool" | "worker" | "unreadable"> {
  const table = readProcessTable();
  const workersOf = readWorkers(workspace);
  const toolsOf = toolFinder(workspace, attempts, table);
  return (attempt) => {
    const agent = readExit(attempt)?.agent ?? readAgent(attempt, table);
    const { tool, worker } = toolsOf(attempt);
    const workers = workersOf(attempt.id).map((each) => ({
      ...each,
      liveness: livenessOf(each, table),
    }));
    const live = workers.find(({ liveness }) => liveness === "alive");
    return {
      agent,
      tool,
      worker: live ? `its ${live.role} (pid ${live.pid}) is running` : worker,
      unreadable: workers
        .filter(({ liveness }) => liveness === "unknown")
        .map(
          ({ role, pid, host }) => `its ${role} (pid ${pid} on ${host}) cannot be seen from here`,
        ),
    };
  };
}
