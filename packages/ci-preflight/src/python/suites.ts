import { posix } from "node:path";
import { type Folder, isBelow, textOf } from "../detection/folders.ts";
import { type Claim, type Suite, shareOut } from "../detection/suites.ts";
import { testCommands } from "../tasks/project-tasks.ts";
import { environmentIn } from "./environment.ts";

/** The files that pytest collects unless it is told otherwise. */
export const TEST_FILE: RegExp = /(^|\/)(test_[^/]*|[^/]*_test)\.py$/;
/** The files that say what a Python project needs, or how it is tested. */
const MANIFEST =
  /^(pyproject\.toml|\.?pytest\.(ini|toml)|tox\.ini|setup\.(py|cfg)|requirements.*\.txt|Pipfile)$/;

const SECTION = /^\s*\[(tool[.:])?pytest[\].]/m;

function testPathsIn(config: string): string[] {
  const [, value = ""] = /^testpaths\s*=\s*(\[[^\]]*|.*(?:\r?\n[ \t]+.*)*)/m.exec(config) ?? [];
  return (value.match(/[^\s"',[]+/g) ?? []).map((path) => posix.join(path, "."));
}

/** A stray `scripts/test_mail.py` may be no test at all. */
function isPlainlyTest(file: string): boolean {
  return TEST_FILE.test(file) && /(^|\/)tests?\/|^[^/]+$/.test(file);
}

/** Whether all of a folder's tests lie below a `manage.py`. */
function isAllDjango({ files }: Folder): boolean {
  const sites = files.filter((file) => posix.basename(file) === "manage.py").map(posix.dirname);
  const isInSite = (file: string): boolean => sites.some((site) => isBelow(file, site));
  return sites.length > 0 && files.filter((file) => TEST_FILE.test(file)).every(isInSite);
}

function claimOf(folders: Folder[], folder: Folder): Claim[] {
  const { names, files, path, directory } = folder;
  const config = textOf(folder, MANIFEST);
  const isRun = ["pytest", "unittest"].some(
    (tool) => testCommands(folders, folder, tool).length > 0,
  );
  const isConfigured =
    isRun || SECTION.test(config) || names.some((name) => /^\.?pytest\.(ini|toml)$/.test(name));
  const isMentioned =
    /\bpytest\b/.test(config) || files.some((file) => posix.basename(file) === "conftest.py");
  // Django's tests need its own runner.
  if (isAllDjango(folder) && !isConfigured && !isMentioned) return [];
  const hasManifest = names.some((name) => MANIFEST.test(name)) && !/(^|\/)tests?$/.test(directory);
  const isProject =
    hasManifest || (directory === "." && (isMentioned || files.some(isPlainlyTest)));
  if (!isConfigured && !isProject) return [];
  const isExplicit = isConfigured || (isMentioned && environmentIn(path) !== undefined);
  return [
    {
      tool: "pytest",
      folder,
      config,
      isExplicit,
      isNamed: isMentioned,
      reaches: testPathsIn(config),
    },
  ];
}

/** The folders to run pytest or unittest in. */
export function findSuites(folders: Folder[]): Suite[] {
  return shareOut(
    folders.flatMap((folder) => claimOf(folders, folder)),
    TEST_FILE,
  );
}
