import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { GatesConfig } from "@anu/gate-config";
import { scriptPath } from "../javascript/installed/find.ts";
import type { Check, Plan } from "../runner.ts";

type Configured = GatesConfig["ci_preflight"]["runners"][number];

function plan(path: string, command: string): Plan {
  if (!existsSync(path))
    return { kind: "unavailable", reason: "no such folder; check the runner's `directory`" };
  return {
    kind: "run",
    program: "bash",
    // Without pipefail, `go test | tee log` would always pass.
    args: ["-o", "pipefail", "-c", command],
    env: { PATH: scriptPath(path) },
  };
}

/** Adds the configured commands. One replaces the detected runners of its name, in its folder if it names one. */
export function withConfigured(detected: Check[], configured: Configured[], root: string): Check[] {
  const tidy = (directory = "."): string => posix.join(directory, ".").replace(/\/$/, "");
  const isReplaced = (check: Check): boolean =>
    configured.some(
      ({ name, directory }) =>
        name === check.name && (!directory || tidy(directory) === check.directory),
    );
  const added = configured.map(({ name, command, directory }) => ({
    name,
    kind: detected.find((check) => check.name === name)?.kind ?? "command",
    directory: tidy(directory),
    plan: () => plan(join(root, tidy(directory)), command),
  }));
  return [...detected.filter((check) => !isReplaced(check)), ...added];
}
