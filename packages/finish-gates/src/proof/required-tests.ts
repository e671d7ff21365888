import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type NamedTest, type Task, testId } from "@anu/documents";
import { listFiles, type Project } from "@anu/git-changes";
import { isTestFile } from "../file-kinds.ts";
import { isInFile, isNamed } from "./named-tests.ts";
import type { TaskProof } from "./prove.ts";

/** What is wrong with the tests that must pass, and which of them ANU cannot tell about. */
interface RequiredTests {
  faults: string[];
  gaps: string[];
}

/** Whether the project has the test's file, with its name somewhere in it. */
async function mayExist(
  { file, name }: NamedTest,
  root: string,
  files: string[],
): Promise<boolean> {
  // Rust keeps tests beside the code.
  const mayHoldIt = (path: string): boolean =>
    file === undefined ? isTestFile(path) || path.endsWith(".rs") : isInFile(file, { file: path });
  const paths = files.filter(mayHoldIt);
  if (name === undefined) return paths.length > 0;
  // Parameters and subtests are named at run time.
  const [stem = name] = name.split(/[[/]/);
  for (const path of paths) {
    const text = await readFile(join(root, path), "utf8").catch(() => "");
    if (text.includes(stem)) return true;
  }
  return false;
}

/** Finds the tests that must pass and never ran. Those that ran and failed are told elsewhere. */
export async function judgeRequiredTests(
  task: Task,
  proof: TaskProof,
  project: Project,
): Promise<RequiredTests> {
  const found: RequiredTests = { faults: [], gaps: [] };
  if (task.required_tests.length === 0) return found;
  const files = await listFiles(project);
  const failures = [...proof.broken, ...proof.already_failing, ...proof.flaky];
  for (const test of task.required_tests) {
    const results = (proof.singleTests ?? []).filter((result) => isNamed(test, result));
    const hasRun = results.some(({ status }) => status === "passed" || status === "failed");
    if (hasRun || failures.some((failure) => isNamed(test, failure))) continue;
    const opening = `The task says that ${testId(test)} must pass, but`;
    if (results.length > 0) found.faults.push(`${opening} it is skipped or expected to fail`);
    else if (await mayExist(test, project.root, files))
      found.gaps.push(`${opening} ANU did not see it run`);
    else found.faults.push(`${opening} there is no such test`);
  }
  return found;
}
