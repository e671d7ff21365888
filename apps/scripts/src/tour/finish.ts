import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY_ROOT, workspaceFiles } from "@anu/test-kit";
import { anu, narrate, quote, type Step } from "./stage.ts";

const TASK = `# Let trial users in

Give \`FeatureGate\` a third argument, trial, which opens every feature.

## Verification
- \`grep -q trial src/FeatureGate.tsx\`
`;

/** Stands in for a coding agent. Its first try misses the caller, and is not tested. */
const AGENT = `#!/bin/sh
report="$ANU_WORKSPACE/memory/reports/$ANU_TASK_ID.md"
edit() { sed "$2" "$1" > "$1.new" && mv "$1.new" "$1"; }
mkdir -p "$(dirname "$report")"

echo "[agent] I change FeatureGate, write my report, and run: anu finish $ANU_TASK_ID"
edit src/FeatureGate.tsx 's/feature: string/&, trial: boolean/; s/return /&trial || /'
echo "Added the trial argument. I could not verify it here." > "$report"
anu finish "$ANU_TASK_ID" && exit 1

echo
echo "[agent] I update the caller, run the tests, put their output in the report, and try again."
edit src/use-feature-access.ts 's/"exports"/&, false/'
{ echo "Added the trial argument."; echo '~~~'; vitest run 2>&1; echo '~~~'; } > "$report"
printf '## impact_reviewed\\n- test/**: they pass as they are\\n' >> "$report"
anu finish "$ANU_TASK_ID"
`;

/** A task from dispatch to a `.done`, and what becomes of that after a later edit. */
export const finish: Step = {
  title: 'No "done" without proof',
  async play(project) {
    symlinkSync(join(REPOSITORY_ROOT, "node_modules"), join(project.root, "node_modules"));
    project.commit({ ...workspaceFiles(), "task-2142.md": TASK, "agent.sh": AGENT });
    narrate("This task goes to a scripted agent, which cuts two corners on its first try.");
    quote(TASK);
    await anu(project, ["dispatch", "task-2142.md", "--", "./agent.sh"]);

    narrate("The .done is bound to the files that the gates saw.");
    await anu(project, ["task", "verify", "task-2142"]);
    narrate("Somebody edits src/plans.ts afterwards, and it no longer holds.");
    const plans = readFileSync(join(project.root, "src/plans.ts"), "utf8");
    project.write({ "src/plans.ts": plans.replace('["invoices"]', "[]") });
    await anu(project, ["task", "verify", "task-2142"], { exitCode: 1 });
  },
};
