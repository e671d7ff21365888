import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Folder, isBelow, textOf } from "../detection/folders.ts";
import { WHOLE_FILE } from "../result.ts";
import type { Report, TestChoice, Turn } from "../runner.ts";
import type { Python } from "./environment.ts";
import { REPORT_MODULE } from "./reporters.ts";

/** The tests of a folder that a turn asks for, or `undefined` for all. */
export async function chooseTests(
  { directory }: Folder,
  { only, selection }: Turn,
): Promise<TestChoice | undefined> {
  const files = only?.files ?? (await selection?.reach())?.filter((file) => file.endsWith(".py"));
  if (!files) return undefined;
  const names = only?.names?.includes(WHOLE_FILE) ? undefined : only?.names;
  return { files: files.filter((file) => isBelow(file, directory)), names };
}

/** Writes the module that the reporters share, and the choice of tests that it reads. */
export function writeReportModule(turn: Turn, choice: TestChoice | undefined): void {
  const settings = {
    files: choice?.files.map((file) => join(turn.root, file)),
    names: choice?.names,
    // Imports do not tell what a test in another format, such as a doctest file, depends on.
    keeps_other_files: !turn.only,
  };
  writeFileSync(join(turn.scratch, "anu_report.py"), REPORT_MODULE);
  writeFileSync(join(turn.scratch, "choice.json"), JSON.stringify(settings));
}

/** Whether all that failed are imports of packages that the project lists as its dependencies. */
function lacksDependencies({ tests = [], unloaded = [] }: Report, folder: Folder): boolean {
  const problems = [...unloaded, ...tests.filter((test) => test.status === "failed")];
  const listed = textOf(folder, /^(poetry|uv|pdm|Pipfile)\.lock$/);
  const isMissingModule = (message = ""): boolean => message.includes("ModuleNotFoundError");
  return (
    listed !== "" && problems.length > 0 && problems.every((each) => isMissingModule(each.message))
  );
}

/** Adds why a run of tests says nothing about the tree, if that is so. */
export function withDoubts(report: Report, python: Python, folder: Folder): Report {
  if (!python.environment && lacksDependencies(report, folder)) {
    const inconclusive = "imports failed outside the project's virtual environment; activate it";
    return { ...report, inconclusive };
  }
  return { ...report, inconclusive: python.doubt() };
}
