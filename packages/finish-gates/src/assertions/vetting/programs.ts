import { baseName, type Run, showUnknown } from "@anu/shell-analysis";

const PYTHON = /^python[\d.]*$/;
const PACKAGE_MANAGER = /^(?:p?npm|yarn|bun)$/;
const LAUNCHER = /^(?:npx|(?:uv|poetry) run|p?npm exec)(?: |$)/;
/** Where the real tool lives. `./grep` is only a file that someone called grep. */
const INSTALLED =
  /^(?:\/(?:usr\/(?:local\/)?)?bin|(?:\.\/)?(?:node_modules\/\.bin|\.?venv\/bin))\/[^/]+$/;
const CHECKING_SCRIPT =
  /^(?:test|build|lint|type-?check)(?::(?!.*(?:fix|watch|update|write))[\w:-]+)?$/;
const FOLDER_FLAGS = ["--prefix", "-C", "--dir", "--cwd", "-w", "--workspace", "--filter", "-F"];

/** The tool that a run starts, and its arguments: `python -m pytest -q` is `pytest -q`. */
export function toolOf({ program, args }: Run): [tool: string, ...args: string[]] {
  if (PYTHON.test(program) && args[0] === "-m") return [args[1] ?? "", ...args.slice(2)];
  return [program === "[" ? "test" : program, ...args];
}

/** Whether a run only looks at files or a server, and starts none of the project's code. */
export function onlyReads(run: Run): boolean {
  return /^(?:|cd|grep|jq|cat|curl|test)$/.test(toolOf(run)[0]);
}

/** The package script that a run starts, if it starts one. */
export function scriptOf({ program, args }: Run): string | undefined {
  if (!PACKAGE_MANAGER.test(program)) return undefined;
  const [first, second] = args.filter(
    (arg, index) => !arg.startsWith("-") && !FOLDER_FLAGS.includes(args[index - 1] ?? ""),
  );
  return first === "run" || first === "run-script" ? second : first;
}

function isListed(words: string[], allowedCommands: readonly string[]): boolean {
  return allowedCommands.some((entry) =>
    entry.split(/\s+/).every((word, index) => word === words[index]),
  );
}

/** Why a run's program may not be part of an assertion, if it may not. */
export function programFault(run: Run, allowedCommands: readonly string[]): string | undefined {
  const { path, program, args } = run;
  // These only set the scene for the programs that follow.
  if (path === "" || path === "cd" || isListed([path, ...args], allowedCommands)) return undefined;
  const script = scriptOf(run);
  const isReal = path === baseName(path) || INSTALLED.test(path);
  const isLauncher = run.wraps && LAUNCHER.test([program, ...run.operands].join(" "));
  if (isReal && isLauncher) {
    const fetches = run.flag("p", "package", "y", "yes", "with", "c", "call");
    const isPinned = /.@/.test(run.operands[0] ?? "");
    return fetches || isPinned ? `${program} would download a package` : undefined;
  }
  if (isReal && (isListed(toolOf(run), allowedCommands) || CHECKING_SCRIPT.test(script ?? ""))) {
    return undefined;
  }
  const name = isReal ? [toolOf(run)[0], script ?? []].flat().join(" ") : path;
  return `${showUnknown(name)} is not in gates.goal_assertions.allowed_commands`;
}
