import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { taskProject } from "../lifecycle/project.ts";

const TOTAL = "export const total = (a, b) => a + b;\n";
export const BROKEN = "export const total = (a, b) => a - b;\n";
export const TIDIED = "export const total = (a, b) => b + a;\n";
export const testOf = (name, check, call = "test") => `import assert from "node:assert";
import { test } from "node:test";
import { total } from "../src/total.js";
${call}("${name}", () => assert.equal(${check}));
`;
export const ADDS = testOf("adds", "total(1, 2), 3");

/** A project with one green test, which `node --test` runs. */
export const SHOP = {
  "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
  "src/total.js": TOTAL,
  "test/total.test.js": ADDS,
};

/** Shell lines that write files. */
export const put = (files) =>
  Object.entries(files)
    .map(
      ([path, text]) =>
        `mkdir -p "$(dirname '${path}')"; cat > '${path}' <<'END'\n${text.trimEnd()}\nEND`,
    )
    .join("\n");

export const report = (text) => `echo '${text}' > "$ANU_WORKSPACE/memory/reports/t.md"`;

/** An agent's `anu finish`, whose output the test reads. */
export const finish = (flags = "") => `anu finish t ${flags} > "$ANU_WORKSPACE/memory/said" 2>&1`;

/** A repository in which a scripted agent does the task `t`. */
export function shop(files = SHOP, gates = {}) {
  const project = taskProject(files, { gates });
  const { anu, root } = project;
  const inMemory = (path) => {
    const file = join(root, ".anu/memory", path);
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  };
  const done = () => JSON.parse(inMemory("events/t.done") ?? "null");
  async function work(steps, { task = "# Tidy the total", flags = [] } = {}) {
    await project.dispatch("t", [report("I tidied it."), ...steps].join("\n"), { task, flags });
    return { said: inMemory("said"), done: done() };
  }
  async function verify(options) {
    const { exitCode, stdout } = await anu(["task", "verify", "t", "--json"], options);
    return { exitCode, ...JSON.parse(stdout) };
  }
  return { ...project, work, verify, done };
}
