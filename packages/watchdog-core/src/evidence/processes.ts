import { livenessOf, type ProcessTable, readProcessTable } from "@anu/processes";
import { type Attempt, exitTimeOf, findAgentProcess, readWorkers } from "@anu/tasks";
import type { Workspace } from "@anu/workspace";
import type { Agent, Evidence } from "./evidence.ts";
import { toolFinder } from "./tools.ts";

function describeExit({ entry }: Attempt): Agent {
  const ending = entry.exit_signal
    ? `was killed by ${entry.exit_signal}`
    : `exited with code ${entry.exit_code ?? "unknown"}`;
  return { kind: "exited", detail: `its agent ${ending}` };
}

/** How the supervisor saw the agent end, if it did. */
export function readExit(attempt: Attempt): Pick<Evidence, "agent" | "exitedAt"> | undefined {
  const exitedAt = exitTimeOf(attempt);
  return exitedAt === undefined ? undefined : { agent: describeExit(attempt), exitedAt };
}

function readAgent(attempt: Attempt, table: ProcessTable): Agent {
  const { pid = 0, supervisor, host } = attempt.entry;
  const agent = `its agent (pid ${pid})`;
  switch (findAgentProcess(attempt, table)) {
    case "starting":
      return { kind: "running", detail: `dispatch (pid ${supervisor?.pid}) is starting its agent` };
    case "running":
      return { kind: "running", detail: `${agent} is running` };
    case "exited":
      return describeExit(attempt);
    case "gone":
      return {
        kind: "exited",
        detail: `${agent} ${table.get(pid)?.zombie ? "is a zombie" : "is gone"}`,
      };
    case "rebooted":
      return { kind: "exited", detail: `${agent} ended when the machine restarted` };
    // Dispatch may have been killed between starting the agent and noting its pid.
    case "never_started":
    case "unrecorded":
      return { kind: "unrecorded", detail: "it has no pid on record, and no process names it" };
    case "other_host":
      return { kind: "elsewhere", detail: `${agent} is on the host ${host}` };
    case "hidden":
      throw new Error(`${agent} is hidden from this user`);
  }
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
    const agent = readAgent(attempt, table);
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
