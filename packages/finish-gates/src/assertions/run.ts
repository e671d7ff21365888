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

/** Runs a command that `vetAssertion` allowed, with the project's own tools on the PATH. */
export async function runAssertion(
  command: string,
  { projectRoot, timeoutSeconds }: { projectRoot: string; timeoutSeconds: number },
): Promise<AssertionOutcome> {
  const python = environmentIn(projectRoot);
  const outcome = await runLimited(
    "bash",
    ["--norc", "-c", `exec 2>&1; ${strictScript(command)}`],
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
