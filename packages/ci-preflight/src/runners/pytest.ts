import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { foldersAbove, isBelow } from "../detection/folders.ts";
import type { Suite } from "../detection/suites.ts";
import { findPytest } from "../python/environment.ts";
import { readJunitReport } from "../python/report.ts";
import { findSuites, MANIFEST, TEST_FILE } from "../python/suites.ts";
import type { Plan, Report, Runner, Turn } from "../runner.ts";
import { affectsAll, type Selection } from "../selection.ts";

const LOCKFILE = /^(poetry|uv|pdm|Pipfile)\.lock$/;
const SETTINGS = new RegExp(
  [MANIFEST.source, LOCKFILE.source, /^(conftest\.py|\.env.*)$/.source].join("|"),
);
const MEASURES_COVERAGE = /^addopts\b(.|\r?\n[ \t])*--cov\b/m;
const NOT_INSTALLED = /^.+: (No module named pytest|pytest: command not found)/;
const NOTHING_COLLECTED = 5;
const FLAGS = [
  "--rootdir=.",
  "--maxfail=0",
  "--continue-on-collection-errors",
  "--color=no",
  "--tb=short",
];
/** More `--ignore` flags than this may not fit on a command line. */
const MOST_IGNORED = 5000;

/** Whether a file lies in a Python package, whose code may read it as a template or as data. */
function isPackageData(path: string, root: string): boolean {
  if (/\.(pyi?|md|rst)$/.test(path)) return false;
  return foldersAbove(path).some((each) => existsSync(join(root, each, "__init__.py")));
}

/** The Python files in a suite's folder that the change reaches, or `undefined` to run all tests. */
async function affectedFiles(
  suite: Suite,
  selection: Selection | undefined,
): Promise<Set<string> | undefined> {
  if (!selection || affectsAll(selection, suite, SETTINGS)) return undefined;
  const { root, changed } = selection;
  if (changed.some((path) => isPackageData(path, root))) return undefined;
  if (!changed.some((path) => path.endsWith(".py"))) return new Set();
  const { directory, files } = suite.folder;
  const reach = await selection.reach();
  // Tests use what a conftest.py imports without importing it themselves.
  if (!reach || affectsAll({ ...selection, changed: reach }, suite, /^conftest\.py$/))
    return undefined;
  if (files.filter((file) => TEST_FILE.test(file)).length > MOST_IGNORED) return undefined;
  const own = reach.filter((path) => path.endsWith(".py") && isBelow(path, directory));
  return new Set(own.map((path) => posix.relative(directory, path)));
}

async function plan(suite: Suite, { scratch, selection }: Turn): Promise<Plan> {
  const { folder, leaves, config } = suite;
  const affected = await affectedFiles(suite, selection);
  if (affected?.size === 0) return { kind: "unaffected" };
  // Naming the wanted files instead would override the project's `testpaths` and `collect_ignore`.
  const unaffected = affected
    ? folder.files.filter((file) => TEST_FILE.test(file) && !affected.has(file))
    : [];
  const { program, args, env, isGlobal, isWrapper } = findPytest(folder);
  const reportFile = join(scratch, "report.xml");

  const read = (output: string, exitCode: number | undefined): Report => {
    if (NOT_INSTALLED.test(output)) {
      return {
        failures: [],
        inconclusive: "pytest is not installed; install it in the project's virtual environment",
      };
    }
    const report = readJunitReport(reportFile);
    const lacksPackages =
      report.failures?.length &&
      report.failures.every(({ message }) => message.includes("ModuleNotFoundError"));
    if (isGlobal && lacksPackages && folder.names.some((name) => LOCKFILE.test(name))) {
      return {
        ...report,
        inconclusive: "imports failed outside the project's virtual environment; activate it",
      };
    }
    return exitCode === NOTHING_COLLECTED ? { tests: [], isEmpty: true } : report;
  };
  return {
    kind: "run",
    program,
    args: [
      ...args,
      ...FLAGS,
      `--junitxml=${reportFile}`,
      ...["-o", "junit_family=xunit1", "-o", `cache_dir=${join(scratch, "cache")}`],
      ...[...leaves, ...unaffected].map((path) => `--ignore=${path}`),
      // A part of the tests cannot meet a coverage threshold.
      ...(affected && MEASURES_COVERAGE.test(config) ? ["--no-cov"] : []),
    ],
    env: { ...env, PYTHONDONTWRITEBYTECODE: "1", COVERAGE_FILE: join(scratch, "coverage") },
    mayBeEmpty: affected !== undefined,
    isWrapper,
    read,
  };
}

/** pytest, where it is configured or a Python project has test files. */
export const pytest: Runner = {
  name: "pytest",
  files: {
    markers: [
      "pyproject.toml",
      "{,.}pytest.{ini,toml}",
      "tox.ini",
      "setup.{py,cfg}",
      "requirements*.txt",
      "Pipfile",
    ],
    tests: ["test_*.py", "*_test.py"],
    support: { test: ["conftest.py", "{,.}pytest.{ini,toml}"] },
    lockfiles: ["{poetry,uv,pdm,Pipfile}.lock", "requirements*.txt"],
  },
  find: (folders) =>
    findSuites(folders).map((suite) => ({
      name: "pytest",
      kind: "test",
      directory: suite.folder.directory,
      plan: (turn) => plan(suite, turn),
    })),
};
