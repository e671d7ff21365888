import { makeRepository, runBinary, workspaceFiles } from "@anu/test-kit";
import { bashPayload } from "../hook-calls.ts";

const COLUMNS = 108;
const LINE_HEIGHT = 19;
const COLOURS: [RegExp, string][] = [
  [/^(?:\$|agent>) /, "#79c0ff"],
  [/^(?:ANU refused|FAIL|task-7: Not done)/, "#ff7b72"],
  [/^WARN/, "#e3b341"],
  [/^PASS/, "#7ee787"],
  [/^SKIP/, "#8b949e"],
];

/** What the real binaries say to a polling loop, and to a report that proves nothing. */
async function transcript(): Promise<string> {
  const config = { hook: { mode: "enforce" }, gates: { ci_preflight: { enabled: false } } };
  const { root: cwd, write } = makeRepository({
    ...workspaceFiles(config),
    "src/total.ts": "export const total = (cents: number) => cents;\n",
    "src/cart.ts": 'import { total } from "./total";\n\ntotal(100);\n',
  });
  write({
    "src/total.ts": "export const total = (cents: number, tax: number) => cents + tax;\n",
    ".anu/memory/tasks/task-7.md": "## goal_assertions\n\n- `grep -q tax src/total.ts`\n",
    ".anu/memory/reports/task-7.md": "Added the tax. I could not verify it here.\n",
  });
  const poll = "until gh pr checks 12; do sleep 10; done";
  const hook = await runBinary("anu-hook", [], { cwd, input: bashPayload(poll, cwd) });
  const finish = await runBinary("anu", ["finish", "task-7"], { cwd });
  const refusal = JSON.parse(hook.stdout).hookSpecificOutput.permissionDecisionReason;
  return `agent> ${poll}\n${refusal}\n\nagent> anu finish task-7\n${finish.stdout}`;
}

function wrapped(line: string): string[] {
  if (line.length <= COLUMNS) return [line];
  const cut = line.lastIndexOf(" ", COLUMNS);
  return [line.slice(0, cut), ...wrapped(" ".repeat(7) + line.slice(cut))];
}

/** The README's picture of a terminal. */
export async function picture(): Promise<string> {
  const lines = (await transcript()).split("\n").flatMap(wrapped);
  const rows = lines.map((line, index) => {
    const colour = COLOURS.find(([pattern]) => pattern.test(line))?.[1] ?? "#e6edf3";
    const text = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    return `<text x="16" y="${28 + index * LINE_HEIGHT}" fill="${colour}" xml:space="preserve">${text}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 ${lines.length * LINE_HEIGHT + 28}" font-family="ui-monospace, Menlo, Consolas, monospace" font-size="13">
<title>ANU refuses a polling loop, and a task that has no proof</title>
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${rows.join("\n")}
</svg>`;
}
