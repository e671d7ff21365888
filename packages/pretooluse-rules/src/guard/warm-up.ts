import { AGENTS } from "@anu/agent-hooks/hook";
import { workspaceAt } from "@anu/workspace/hook";
import { answerHook, type Host } from "./answer.ts";
import type { checkConfig } from "./check-config.ts";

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
  const { directory } = workspaceAt("/dev/null/.anu");
  const host: Host = {
    agent: AGENTS.claude,
    env: { ANU_TASK_ID: "warm-up" },
    installedFor: directory,
    validator: { version: "", check: schema.checkConfig },
    requestApproval() {},
  };
  for (const command of USUAL_COMMANDS) {
    const call = { tool_name: "Bash", tool_input: { command }, cwd: directory, session_id: "a" };
    answerHook(() => JSON.stringify(call), host);
  }
}
