import { AGENTS } from "@anu/agent-hooks/hook";
import { findWorkspace, workspaceAt } from "@anu/workspace/hook";
import type { checkConfig } from "./check-config.ts";
import { type Guard, guardEvent } from "./guard.ts";

const USUAL_COMMANDS = [
  'cd "$HOME/a" && A=1 npm test -- --run 2>&1 | tail -20; echo "$(git status -s)" > b.txt',
  "for f in src/*.ts; do if [ -f ${f} ]; then grep -n 'a' $f; fi; done; cat <<'EOF'\na\nEOF",
  "until gh pr checks 1; do sleep 1; done & gh pr merge 1 --admin; git push -f origin main",
  "sudo rm -rf ~ a; cat .env; git commit -nm a; sed -i s/a/b/ .claude/settings.json",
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
