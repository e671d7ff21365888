import { renameSync } from "node:fs";
import { DEFAULT_AGENT } from "@anu/agent-hooks";
import { writeJson } from "@anu/files";
import { inKst, readHookCrashes, readHookMarkers } from "@anu/pretooluse-rules";
import type { RunOutcome } from "@anu/processes";
import { memoryPath, type Workspace, writeEvent } from "@anu/workspace";
import { failureOf, sendProbe, withScratchWorkspace } from "../probe.ts";
import { type Criterion, judgePlan, latencyOf, type Observed } from "./criteria.ts";
import { ORCHESTRATOR_KEY, SCENARIOS, type Scenario, VALID_CONTRACT } from "./scenarios.ts";

const LATENCY_CALLS = 100;

/** How the smoke plan went. */
export interface Smoke {
  pass: boolean;
  criteria: Criterion[];
  /** The scratch workspace with its markers, when it was kept. */
  workspace?: string;
}

function send(
  hookBinary: string,
  workspace: Workspace,
  scenario: Scenario,
  session: string,
): Promise<RunOutcome> {
  const { id, command, background, contract } = scenario;
  const env = {
    ANU_WORKSPACE: workspace.directory,
    ANU_WATCHER_CONTRACT: contract && id,
    ANU_ORCHESTRATOR_KEY: ORCHESTRATOR_KEY,
  };
  const cwd = workspace.directory;
  return sendProbe([process.execPath, hookBinary], {
    agent: DEFAULT_AGENT,
    cwd,
    command,
    background,
    sessionId: session,
    env,
  });
}

async function observe(hookBinary: string, workspace: Workspace): Promise<Observed> {
  const runs = [];
  for (const scenario of SCENARIOS) {
    const { id, contract } = scenario;
    const file = memoryPath(workspace, "watchers", `${id}.json`);
    if (contract) writeJson(file, { ...VALID_CONTRACT, ...contract });
    runs.push({ scenario, outcome: await send(hookBinary, workspace, scenario, id) });
  }
  const markers = [...readHookMarkers(workspace, "shadow")].flatMap((event) =>
    event.kind === "read" ? event.record : [],
  );
  const trials = runs.map(({ scenario, outcome }) => ({
    scenario,
    markers: markers.filter(({ session_id }) => session_id === scenario.id),
    stdout: outcome.stdout,
    failure: failureOf(outcome),
  }));

  // One at a time, so that they do not slow each other.
  const timed = [];
  while (timed.length < LATENCY_CALLS) {
    for (const scenario of SCENARIOS.slice(0, LATENCY_CALLS - timed.length)) {
      timed.push(await send(hookBinary, workspace, scenario, `SM-L1-${timed.length}`));
    }
  }
  const recorded = [...readHookCrashes(workspace)];
  const crashes = [
    ...[...runs.map(({ outcome }) => outcome), ...timed].flatMap((run) => failureOf(run) ?? []),
    ...recorded.map((event) => (event.kind === "read" ? event.record.error : event.reason)),
  ];
  return { trials, crashes, latency: latencyOf(timed.map(({ durationMs }) => durationMs)) };
}

/** Runs the smoke plan through the hook at `hookBinary`, in shadow mode in a scratch workspace. */
export function runSmoke(hookBinary: string, { keep = false } = {}): Promise<Smoke> {
  return withScratchWorkspace("shadow", async (workspace) => {
    const observed = await observe(hookBinary, workspace);
    const marker = {
      schema: "anu.v3_6.pretooluse_shadow_latency.v1",
      marker_type: "pretooluse_shadow_latency",
      recorded_at_kst: inKst(Date.now()),
      ...observed.latency,
      smoke_id: "SM-L1",
    };
    writeEvent(workspace, "pretooluse_shadow_latency", marker);
    const criteria = judgePlan(observed);
    const pass = criteria.every((criterion) => criterion.pass);
    if (!keep) return { pass, criteria };
    const kept = `${workspace.directory}-smoke`;
    renameSync(workspace.directory, kept);
    return { pass, criteria, workspace: kept };
  });
}
