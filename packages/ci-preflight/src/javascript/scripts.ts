import { homedir } from "node:os";
import { analyseCommand, isKnown, type Run } from "@anu/shell-analysis";
import type { Folder } from "../detection/folders.ts";

/** How a package's test script starts a runner. */
export interface ScriptCall {
  /** The installed binary: the runner itself, or a wrapper that takes its flags. */
  binary: string;
  args: string[];
  env: Record<string, string>;
}

type ScriptRun = Pick<Run, "program" | "args" | "env">;

const SCRIPTS = ["test", "test:unit", "test:ci", "test:run"];
const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun"];
const WRAPPERS_OF_JEST = ["react-scripts", "craco", "react-app-rewired"];

/** Flags that would wait, rewrite files, stop early, run only a part, or send the report elsewhere. */
const UNWANTED =
  /^(-[uwo]|--(watch(All)?|ui|open|update(Snapshot)?|run|ci|json|onlyChanged|lastCommit|(no-)?cache))(=.*)?$/;
const UNWANTED_WITH_VALUE =
  /^--(reporters?|outputFile(\.\w+)?|bail|changed(Since)?|coverage(Directory|\.enabled|\.reportsDirectory)?)$/;

function keepWanted(args: string[]): string[] {
  const isUnwanted = (arg = ""): boolean =>
    UNWANTED.test(arg) || UNWANTED_WITH_VALUE.test(arg.replace(/=.*/, ""));
  // A value left behind would be read as a filter on the names of test files.
  const isValueOf = (flag = "", arg: string): boolean =>
    /^(true|false|\d+%?)$/.test(arg)
      ? isUnwanted(flag)
      : UNWANTED_WITH_VALUE.test(flag) && flag !== "--coverage" && !arg.startsWith("-");
  return args.filter(
    (arg, at) => isKnown(arg) && !isUnwanted(arg) && !isValueOf(args[at - 1], arg),
  );
}

/** The programs that a script runs in its own folder, with those of the scripts that it calls. */
function runsOf(folder: Folder, name: string, callers: string[] = []): ScriptRun[] {
  const script = folder.manifest?.scripts[name];
  if (typeof script !== "string" || callers.includes(name)) return [];
  // cross-env takes the same words as env.
  const command = script.replace(/\bcross-env /g, "env ");
  const { runs } = analyseCommand(command, { cwd: folder.path, home: homedir() });
  return runs
    .filter(({ cwd }) => cwd === folder.path)
    .flatMap((run): ScriptRun[] => {
      const [called = "", ...rest] = run.args.filter((arg) => !/^(run|-s|--silent)$/.test(arg));
      const isScript = PACKAGE_MANAGERS.includes(run.program) && rest.length === 0;
      if (!isScript) return [run];
      const inner = runsOf(folder, called, [...callers, name]);
      return inner.map((each) => ({ ...each, env: { ...run.env, ...each.env } }));
    });
}

function callOf(
  { program, args, env: variables }: ScriptRun,
  tool: string,
): ScriptCall | undefined {
  const env = Object.fromEntries(Object.entries(variables).filter(([, value]) => isKnown(value)));
  const wrapsJest = tool === "jest" && WRAPPERS_OF_JEST.includes(program) && args.includes("test");
  if (program === tool || wrapsJest) return { binary: program, args: keepWanted(args), env };
  // As in `node --experimental-vm-modules node_modules/jest/bin/jest.js`.
  const at = args.findIndex((arg) => new RegExp(`node_modules/.*/${tool}(\\.m?js)?$`).test(arg));
  if (program !== "node" || at < 0) return undefined;
  const NODE_OPTIONS = [env.NODE_OPTIONS ?? "", ...args.slice(0, at)].join(" ");
  return { binary: tool, args: keepWanted(args.slice(at + 1)), env: { ...env, NODE_OPTIONS } };
}

/** Every different way in which a folder's test script starts `tool`. */
export function findScriptCalls(folder: Folder, tool: string): ScriptCall[] {
  for (const name of SCRIPTS) {
    const calls = runsOf(folder, name).flatMap((run) => callOf(run, tool) ?? []);
    const distinct = new Map(calls.map((call) => [JSON.stringify(call), call]));
    if (distinct.size > 0) return [...distinct.values()];
  }
  return [];
}
