import { AGENTS } from "@anu/agent-hooks/hook";
import { findWorkspace, workspaceAt } from "@anu/workspace/hook";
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
  const guard: Guard = {
    workspace,
    env: { ANU_TASK_ID: "warm-up" },
    canAsk: true,
    validator: { version: "", check: schema.checkConfig },
    requestApproval() {},
  };
  findWorkspace(".");
  for (const command of USUAL_COMMANDS) {
    const payload = { tool_name: "Bash", tool_input: { command }, cwd: "/", session_id: "a" };
    const event = AGENTS.claude.readEvent(payload);
    if (event) AGENTS.claude.answer(guardEvent(event, guard));
  }
}
