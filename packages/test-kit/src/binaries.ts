import { delimiter, join } from "node:path";
import { execa } from "execa";
import { makeFolder, REPOSITORY_ROOT } from "./folders.ts";

/** The path of one of the built binaries, such as `anu` or `anu-hook`. */
export function binaryPath(name: string): string {
  return join(REPOSITORY_ROOT, "apps/cli/bin", `${name}.cjs`);
}

let home: string | undefined;

/** An environment with a fresh home, a git identity, ANU on the PATH and nothing else. */
export function cleanEnvironment(extra: Record<string, string> = {}): Record<string, string> {
  home ??= makeFolder({
    ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n",
  });
  const path = [join(REPOSITORY_ROOT, "node_modules/.bin"), process.env.PATH].join(delimiter);
  return { HOME: home, PATH: path, GIT_CONFIG_NOSYSTEM: "1", ...extra };
}

/** What a binary printed, and how it exited. */
export interface BinaryResult {
  exitCode: number | undefined;
  stdout: string;
  stderr: string;
}

/** Runs a built binary in a clean environment. */
export async function runBinary(
  name: string,
  args: string[],
  { cwd, env, input = "" }: { cwd: string; env?: Record<string, string>; input?: string },
): Promise<BinaryResult> {
  const options = { cwd, input, env: cleanEnvironment(env), extendEnv: false, reject: false };
  const result = await execa(process.execPath, [binaryPath(name), ...args], options);
  return { exitCode: result.exitCode, stdout: result.stdout, stderr: result.stderr };
}
