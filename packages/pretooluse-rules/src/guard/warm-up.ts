import { AGENTS, DEFAULT_AGENT } from "@anu/agent-hooks/hook";
import { findWorkspace, workspaceAt } from "@anu/workspace/hook";
import { judgeCall } from "../judge/judge.ts";
import type { checkConfig } from "./check-config.ts";
import { type Guard, guardEvent } from "./guard.ts";

/** Each function in the cache costs every call a little, so these hold only what is most usual. */
const USUAL_COMMANDS = [
  `cd src && npm test 2>&1 | grep -n 'a' > /tmp/a; git commit -m "a $b"`,
  "git reset --hard; gh pr merge 1 --admin; rm -rf ~",
];

/**
 * Judges some usual commands, so that a code cache made afterwards holds the functions that they
 * need. Nothing is run, and the workspace is one that cannot be written.
 */
export function warmUp(schema: { checkConfig: typeof checkConfig }): void {
  const workspace = workspaceAt("/dev/null/.anu");
  const { config } = schema.checkConfig(workspace.config, undefined);
  const rule = {
    id: "A",
    verdict: "DENY" as const,
    reason: "",
    except: [],
    examples: { match: [], pass: [] },
  };
  config.hook.custom_rules.push({ ...rule, program: "a" }, { ...rule, paths: ["infra/**"] });
  const guard: Guard = {
    workspace,
    env: { ANU_TASK_ID: "warm-up" },
    canAsk: true,
    validator: { version: "", check: () => ({ config }) },
    requestApproval() {},
  };
  const task = { id: "a", scope: { forbidden_paths: [], commands: ["npm"] }, hook: config.hook };
  const agent = AGENTS[DEFAULT_AGENT];
  findWorkspace(".");
  for (const command of USUAL_COMMANDS) {
    const payload = agent.samplePayload({ command, cwd: "/dev/null", sessionId: "a" });
    const event = agent.readEvent(payload);
    if (event?.kind !== "tool") continue;
    agent.answer(guardEvent(event, guard));
    if (command === USUAL_COMMANDS[0]) judgeCall(event.call, { config, workspace, task });
  }
}
