import { posix } from "node:path";
import picomatch from "picomatch";
import { type Folder, isBelow } from "./folders.ts";

/** A folder's sign that a test runner is used in it. */
export interface Claim {
  tool: string;
  folder: Folder;
  /** A config or a script says so, and not just a dependency. */
  isExplicit: boolean;
  /** The folder names the runner, if only as a dependency. */
  isNamed: boolean;
  /** The text of the runner's config. */
  config: string;
  /** The paths and globs that the config hands to the runner, if it lists any. */
  reaches: string[];
}

/** A claim that is to be run, and the folders below it that run their own tests. */
export type Suite<Kind extends Claim = Claim> = Kind & { leaves: string[] };

function covers(outer: Claim, inner: Claim): boolean {
  if (outer.tool !== inner.tool || !outer.isExplicit) return false;
  if (!isBelow(inner.folder.directory, outer.folder.directory)) return false;
  if (outer.reaches.length === 0) return !inner.isExplicit;
  const directory = posix.relative(outer.folder.directory, inner.folder.directory);
  const paths = [directory, ...inner.folder.names.map((name) => `${directory}/${name}`)];
  return outer.reaches.some(
    (glob) => isBelow(glob, directory) || paths.some((path) => picomatch.isMatch(path, glob)),
  );
}

/** Whether a folder has a file like `testFile` outside the folders that it leaves to others. */
function hasTests({ folder, leaves }: Suite, testFile: RegExp): boolean {
  return folder.files.some(
    (file) => testFile.test(file) && !leaves.some((leaf) => isBelow(file, leaf)),
  );
}

/** Shares a language's tests out among nested claims, so that each runs once. */
export function shareOut<Kind extends Claim>(claims: Kind[], testFile: RegExp): Suite<Kind>[] {
  const standing = claims.filter((inner) => !claims.some((outer) => covers(outer, inner)));
  const suites = standing.map((claim) => {
    const { directory } = claim.folder;
    const below = standing
      .map(({ folder }) => folder.directory)
      .filter((each) => isBelow(each, directory));
    return { ...claim, leaves: below.map((each) => posix.relative(directory, each)) };
  });
  const certain = suites.filter((suite) => {
    const standsAlone = suite.isExplicit && (suite.leaves.length === 0 || suite.reaches.length > 0);
    return standsAlone || hasTests(suite, testFile);
  });
  if (certain.length > 0) return certain;
  // With no test in sight, a runner that is a dependency gets to say for itself that there is none.
  return suites.filter(({ isNamed }) => isNamed).slice(0, 1);
}
