import { delimiter, join } from "node:path";
import { CHECK_ENVIRONMENT, environmentIn, scriptPath } from "@anu/ci-preflight";
import { failureOf, runLimited } from "@anu/processes";
import { tailOf } from "@anu/workspace";
import { strictScript } from "./pipes.ts";

/** How an assertion ended, with the end of what it printed. Secrets in that are masked. */
export type AssertionOutcome = { tail: string } & (
  | { kind: "passed" }
  | { kind: "failed"; reason: string }
);

interface AssertionOptions {
  projectRoot: string;
  timeoutSeconds: number;
  /** Runs `curl` as if it had `-f`. */
  failsOnHttpError?: boolean;
}

/** Runs a command that `vetAssertion` allowed, with the project's own tools on the PATH. */
export async function runAssertion(
  command: string,
  { projectRoot, timeoutSeconds, failsOnHttpError }: AssertionOptions,
): Promise<AssertionOutcome> {
  const python = environmentIn(projectRoot);
  // bunx would download a tool that is missing.
  const flags = new Map([["bunx", "--no-install"]]);
  if (failsOnHttpError) flags.set("curl", "--fail --show-error");
  const outcome = await runLimited(
    "bash",
    ["--norc", "-c", `exec 2>&1; ${strictScript(command, flags)}`],
    {
      cwd: projectRoot,
      timeoutSeconds,
      env: {
        ...CHECK_ENVIRONMENT,
        PATH: [...(python ? [join(python, "bin")] : []), scriptPath(projectRoot)].join(delimiter),
        // So that npx downloads nothing.
        npm_config_yes: "false",
        PYTHONDONTWRITEBYTECODE: "1",
        BASH_ENV: undefined,
      },
    },
  );
  const reason = failureOf(outcome, timeoutSeconds);
  const tail = tailOf(outcome.stdout + outcome.stderr);
  return reason === undefined ? { kind: "passed", tail } : { kind: "failed", reason, tail };
}
