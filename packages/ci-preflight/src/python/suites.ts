import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Folder } from "../detection/folders.ts";
import { type Claim, type Suite, shareOut } from "../detection/suites.ts";
import { environmentIn } from "./environment.ts";

/** The files that pytest collects unless it is told otherwise. */
export const TEST_FILE: RegExp = /(^|\/)(test_[^/]*|[^/]*_test)\.py$/;
/** The files that say what a Python project needs, or how it is tested. */
export const MANIFEST: RegExp =
  /^(pyproject\.toml|\.?pytest\.(ini|toml)|tox\.ini|setup\.(py|cfg)|requirements.*\.txt|Pipfile)$/;

const SECTION = /^\s*\[(tool[.:])?pytest[\].]/m;

function testPathsIn(config: string): string[] {
  const [, value = ""] = /^testpaths\s*=\s*(\[[^\]]*|.*(?:\r?\n[ \t]+.*)*)/m.exec(config) ?? [];
  return (value.match(/[^\s"',[]+/g) ?? []).map((path) => posix.join(path, "."));
}

function claimOf(folder: Folder): Claim[] {
  const { names, files, path, directory } = folder;
  const manifests = names.filter((name) => MANIFEST.test(name));
  // Only ASCII is looked for, and `pip freeze` in PowerShell writes UTF-16.
  const config = manifests
    .map((name) => readFileSync(join(path, name), "latin1").replaceAll("\0", ""))
    .join("\n");
  const isConfigured =
    SECTION.test(config) || names.some((name) => /^\.?pytest\.(ini|toml)$/.test(name));
  const isMentioned =
    /\bpytest\b/.test(config) || files.some((file) => posix.basename(file) === "conftest.py");
  // Django's tests need its own runner, and a stray scripts/test_mail.py is no test at all.
  if (names.includes("manage.py") && !isConfigured && !isMentioned) return [];
  const isProject =
    manifests.length > 0
      ? !/^tests?$/.test(posix.basename(directory))
      : directory === "." &&
        (isMentioned ||
          files.some((file) => TEST_FILE.test(file) && /(^|\/)tests?\/|^[^/]+$/.test(file)));
  if (!isConfigured && !isProject) return [];
  const isExplicit = isConfigured || (isMentioned && environmentIn(path) !== undefined);
  return [{ tool: "pytest", folder, config, isExplicit, reaches: testPathsIn(config) }];
}

/** The folders to run pytest in. */
export function findSuites(folders: Folder[]): Suite[] {
  return shareOut(folders.flatMap(claimOf), TEST_FILE);
}
