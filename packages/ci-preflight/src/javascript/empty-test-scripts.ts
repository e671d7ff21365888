import { type Folder, isBelow } from "../detection/folders.ts";
import type { Check } from "../runner.ts";
import { hasTestScript } from "./scripts/collect.ts";
import { TEST_FILE } from "./suites.ts";

function lacksTests(folder: Folder, folders: Folder[], tests: Check[]): boolean {
  const { directory, files } = folder;
  if (folder.manifest?.scripts.test === undefined || hasTestScript(folder, folders)) return false;
  if (directory === ".") return tests.length === 0;
  // Many packages of a workspace have no tests, and say so in their script.
  const isCovered = tests.some(
    (test) => test.directory === directory || isBelow(directory, test.directory),
  );
  return !isCovered && files.some((file) => TEST_FILE.test(file) || file.startsWith("test/"));
}

/** A `test` script such as `exit 0` warns, unless the tests are run some other way. */
export function emptyTestScripts(folders: Folder[], found: Check[]): Check[] {
  const tests = found.filter((check) => check.kind === "test");
  return folders
    .filter((folder) => lacksTests(folder, folders, tests))
    .map(({ directory, manifest }) => {
      const reason = `the test script (\`${manifest?.scripts.test}\`) runs no tests`;
      return {
        name: "test",
        kind: "test",
        directory,
        plan: () => ({ kind: "unavailable", reason, foundNoTests: true }),
      };
    });
}
