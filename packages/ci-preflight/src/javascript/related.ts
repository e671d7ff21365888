import { join, posix } from "node:path";
import type { Suite } from "../detection/suites.ts";
import { affectsAll, type Selection } from "../selection.ts";
import type { ScriptCall } from "./scripts.ts";

const SETTINGS =
  /^(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|[tj]sconfig.*\.json|\.(babelrc|swcrc|env).*|.*\.(config|workspace)\.\w+|(.*[._-]|global|test)?setup(.?tests?)?\.[cm]?[jt]sx?)$/i;
/** What runs before every test, though no test imports it. */
const PRELUDE = /^((vite(st)?|jest)\.(config|setup)|setupTests)\./;
const SETUP_OPTION = /\b(setupFiles\w*|globalSetup)["']?\s*:\s*(\[[^\]]*|[^,]*,?.*)/g;

const TAKES_VALUE = /^(-c|--(config|project|env|environment|mode|pool|root|dir|maxWorkers))$/;

/** Whether a script picks test files by name. Both runners drop that choice when asked for related tests. */
function picksFiles({ binary, args }: ScriptCall): boolean {
  return args.some((arg, at) => {
    // As in `react-scripts test`.
    if (arg === "test" && !["jest", "vitest"].includes(binary)) return false;
    if (arg.startsWith("-")) return arg.startsWith("--testPathPattern");
    return !/^(run|watch|dev|\d+)$/.test(arg) && !TAKES_VALUE.test(args[at - 1] ?? "");
  });
}

function isPrelude(path: string, { config }: Suite): boolean {
  const options = config.match(SETUP_OPTION) ?? [];
  const words = options.flatMap((option) => option.split(/["'`/]/));
  const { base, name } = posix.parse(path);
  return PRELUDE.test(base) || words.includes(base) || words.includes(name);
}

/** The absolute paths whose related tests a suite is to run, or `undefined` for all its tests. */
export async function relatedFiles(
  suite: Suite,
  call: ScriptCall,
  selection: Selection | undefined,
): Promise<string[] | undefined> {
  if (!selection || affectsAll(selection, suite, SETTINGS)) return undefined;
  const { root, changed } = selection;
  const isNotPython = (path: string): boolean => !path.endsWith(".py");
  if (!changed.some(isNotPython)) return [];
  // The runners follow imports too, but not from a setup file, to a file that is gone or into other
  // packages, and vitest does not follow `require`.
  const files = await selection.reach();
  if (!files || picksFiles(call) || files.some((path) => isPrelude(path, suite))) return undefined;
  return files.filter(isNotPython).map((path) => join(root, path));
}
