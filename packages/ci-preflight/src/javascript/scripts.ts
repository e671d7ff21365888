import { homedir } from "node:os";
import { analyseCommand, isKnown } from "@anu/shell-analysis";
import type { Folder } from "../detection/folders.ts";

/** How a package's test script starts a runner. */
export interface ScriptCall {
  /** The installed binary: the runner itself, or a wrapper that takes its flags. */
  binary: string;
  args: string[];
  env: Record<string, string>;
}

const SCRIPTS = ["test", "test:unit", "test:ci", "test:run"];
const WRAPPERS_OF_JEST = ["react-scripts", "craco", "react-app-rewired"];

/** Flags that would wait, rewrite files, stop early, run only a part, or send the report elsewhere. */
const UNWANTED =
  /^(-[uwo]|--(watch(All)?|ui|open|update(Snapshot)?|run|ci|json|onlyChanged|lastCommit|(no-)?cache))(=.*)?$/;
const UNWANTED_WITH_VALUE =
  /^--(reporters?|outputFile(\.\w+)?|bail|changed(Since)?|coverage(Directory|\.enabled|\.reportsDirectory)?)$/;

function keepWanted(args: string[]): string[] {
  const isUnwanted = (arg = ""): boolean =>
    UNWANTED.test(arg) || UNWANTED_WITH_VALUE.test(arg.replace(/=.*/, ""));
  const isValueOf = (flag = "", arg: string): boolean =>
    UNWANTED_WITH_VALUE.test(flag) && flag !== "--coverage" && !arg.startsWith("-");
  return args.filter(
    (arg, at) => isKnown(arg) && !isUnwanted(arg) && !isValueOf(args[at - 1], arg),
  );
}

/** Reads the flags and variables that a folder's test script gives to `tool`, if it runs it. */
export function findScriptCall({ manifest, path }: Folder, tool: string): ScriptCall | undefined {
  for (const script of SCRIPTS.flatMap((name) => manifest?.scripts[name] ?? [])) {
    // cross-env takes the same words as env.
    const { runs } = analyseCommand(script.replace(/\bcross-env /g, "env "), {
      cwd: path,
      home: homedir(),
    });
    for (const run of runs.filter(({ cwd }) => cwd === path)) {
      const env = Object.fromEntries(Object.entries(run.env).filter(([, value]) => isKnown(value)));
      if (run.program === tool) return { binary: tool, args: keepWanted(run.args), env };
      if (tool === "jest" && WRAPPERS_OF_JEST.includes(run.program) && run.args.includes("test")) {
        return { binary: run.program, args: keepWanted(run.args), env };
      }
      // As in `node --experimental-vm-modules node_modules/jest/bin/jest.js`.
      const at = run.args.findIndex((arg) =>
        new RegExp(`node_modules/.*/${tool}(\\.m?js)?$`).test(arg),
      );
      if (run.program !== "node" || at < 0) continue;
      const NODE_OPTIONS = [env.NODE_OPTIONS ?? "", ...run.args.slice(0, at)].join(" ");
      return {
        binary: tool,
        args: keepWanted(run.args.slice(at + 1)),
        env: { ...env, NODE_OPTIONS },
      };
    }
  }
  return undefined;
}
