import { updateRegistry } from "@anu/workspace";
import { expect, test } from "vitest";
import { runGates } from "../../src/index.ts";
import { PNG, projectWith } from "../submit.ts";

const allowing = (yaml) => `## allowed_resources\n\`\`\`yaml\n${yaml}\n\`\`\``;
const task = allowing("paths: [src/**]\nforbidden_paths: [src/keys/**]");
const scopeOf = async ({ workspace, options }) =>
  (await runGates(workspace, "task-1", options)).gate_results.scope;

test("a forbidden path and one outside the list fail; a cited screenshot does not", async () => {
  const project = projectWith({
    task,
    report: "![after](shots/a.png)",
    files: { "src/keys/old.ts": "export {};" },
  });
  project.write({ "src/.a.ts": "", "shots/a.png": PNG, "shots/b.png": PNG });
  project.git("mv", "src/keys/old.ts", "src/new.ts");
  expect(await scopeOf(project)).toMatchObject({
    result: "FAIL",
    details: [
      "shots/b.png is outside allowed_resources.paths",
      "src/keys/old.ts is forbidden by src/keys/**",
    ],
  });
});

test.each([
  ["running", "docs/a.md", "WARN"],
  ["running", "lib/a.ts", "FAIL"],
  ["completed", "docs/a.md", "FAIL"],
])("beside a %s task for docs/, a change to %s gives %s", async (status, path, result) => {
  const project = projectWith({ task });
  project.write({ ".anu/memory/tasks/task-2.md": allowing("paths: [docs/**]"), [path]: "" });
  await updateRegistry(project.workspace, (_, patch) =>
    patch("task-2", { status, project_root: project.root }),
  );
  expect((await scopeOf(project)).result).toBe(result);
});
