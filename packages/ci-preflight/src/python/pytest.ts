import { writeFileSync } from "node:fs";
import { delimiter, join, posix, relative } from "node:path";
import { type Folder, isBelow } from "../detection/folders.ts";
import type { Suite } from "../detection/suites.ts";
import type { UnloadedFile } from "../result.ts";
import type { Plan, Report, Turn } from "../runner.ts";
import type { Command } from "../tasks/calls.ts";
import { findPytest, preparePython } from "./environment.ts";
import { readEvents, readTraceback } from "./report.ts";
import { PYTEST_PLUGIN } from "./reporters.ts";
import { TEST_FILE } from "./suites.ts";
import { chooseTests, withDoubts, writeReportModule } from "./test-run.ts";

const NOT_INSTALLED = /^.+: (No module named pytest|pytest: command not found)/;
const BROKEN_CONFTEST = /^\w+ while loading conftest '(.+)'\.$/m;
const NOTHING_COLLECTED = 5;
/** Flags that would wait, or rewrite the tests' expectations. */
const UNWANTED = /^(-f|--(looponfail|pdb|trace|snapshot-update|force-regen|inline-snapshot=.*))$/;
const FLAGS = [
  ...["-p", "anu_pytest", "--rootdir=.", "--maxfail=0", "--continue-on-collection-errors"],
  ...["--color=no", "--tb=short"],
];

/** A `conftest.py` that cannot load takes every test file below it along. */
function spreadOver(testFiles: string[], problem: UnloadedFile): UnloadedFile[] {
  const isConftest = posix.basename(problem.file) === "conftest.py";
  const folder = isConftest ? posix.dirname(problem.file) : problem.file;
  const below = testFiles.filter((file) => isBelow(file, folder));
  if (below.length === 0) return [problem];
  const message = `${posix.join(folder, "conftest.py")}: ${problem.message}`;
  return below.map((file) => ({ file, message }));
}

/** Plans a run of pytest, as the project's own command starts it. */
export async function planPytest(
  folders: Folder[],
  { folder, leaves, config }: Suite,
  command: Command,
  turn: Turn,
): Promise<Plan> {
  const choice = await chooseTests(folder, turn);
  if (choice?.files.length === 0) return { kind: "unaffected" };
  const python = await preparePython(folders, folder, turn, command.env);
  const { program, args, isWrapper } = findPytest(python);
  writeReportModule(turn, choice);
  writeFileSync(join(turn.scratch, "anu_pytest.py"), PYTEST_PLUGIN);
  const testFiles = folder.files.filter(
    (file) => TEST_FILE.test(file) && !leaves.some((leaf) => isBelow(file, leaf)),
  );
  const chosen = new Set(choice?.files.map((file) => posix.relative(folder.directory, file)));
  const wanted = testFiles.filter((file) => !choice || chosen.has(file));

  const read = (output: string, exitCode: number | undefined): Report => {
    if (NOT_INSTALLED.test(output)) {
      const advice = "install it in the project's virtual environment";
      return { inconclusive: `pytest is not installed; ${advice}` };
    }
    const report = readEvents(turn.scratch, folder.path);
    if (isWrapper && report.endedEarly && report.tests.length === 0) return {};
    const conftest = BROKEN_CONFTEST.exec(output)?.[1];
    if (conftest && report.tests.length === 0) {
      const file = relative(folder.path, conftest);
      report.unloaded.push({ file, ...readTraceback(output, file) });
    }
    const unloaded = report.unloaded.flatMap((problem) => spreadOver(wanted, problem));
    const isEmpty = exitCode === NOTHING_COLLECTED;
    return withDoubts({ ...report, unloaded, isEmpty }, python, folder);
  };

  const settings = [config, ...command.args].join(" ");
  const cache = ["-o", `cache_dir=${join(turn.scratch, "cache")}`];
  // `python -m pytest` can import from the folder that it runs in, and projects count on that.
  const importPath = [python.env.PYTHONPATH, ...(args.length === 0 ? [folder.path] : [])];
  return {
    kind: "run",
    program,
    args: [
      ...args,
      ...command.args.filter((arg) => !UNWANTED.test(arg)),
      ...FLAGS,
      ...(settings.includes("no:cacheprovider") ? [] : cache),
      ...leaves.map((path) => `--ignore=${path}`),
    ],
    env: {
      ...python.env,
      PYTHONPATH: importPath.join(delimiter),
      COVERAGE_FILE: join(turn.scratch, "coverage"),
    },
    part: choice && { ofFiles: testFiles.length },
    isWrapper,
    read,
  };
}
