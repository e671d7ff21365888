import type { Config } from "@anu/gate-config";
import { tryChannels } from "@anu/notify";
import { runLimited } from "@anu/processes";
import type { Workspace } from "@anu/workspace";
import type { Check } from "./check.ts";

const TOOLS = [
  { program: "git", status: "fail", neededBy: "the gates and `anu dispatch`" },
  { program: "gh", status: "warn", neededBy: "`anu watch`" },
] as const;

/** Checks that the programs which ANU runs are installed. */
export function checkTools(): Promise<Check[]> {
  return Promise.all(
    TOOLS.map(async ({ program: name, status, neededBy }): Promise<Check> => {
      const outcome = await runLimited(name, ["--version"], { timeoutSeconds: 30 });
      if (outcome.kind === "exited" && outcome.exitCode === 0) {
        return { name, status: "ok", detail: outcome.stdout.split("\n")[0] ?? "" };
      }
      const detail = `does not run, and ${neededBy} cannot do without it`;
      return { name, status, detail, fix: `Install ${name}, and put it on the PATH.` };
    }),
  );
}

/** Sends a test message to every channel. */
export async function checkChannels(workspace: Workspace, config: Config): Promise<Check[]> {
  if (config.notify.length === 0) {
    const fix = `Add one to "notify" in ${workspace.config}.`;
    return [{ name: "Channels", status: "fail", detail: "there is none to try", fix }];
  }
  const deliveries = await tryChannels(workspace, config.notify);
  return deliveries.map(({ channel, error }) => {
    const name = `Channel ${channel}`;
    if (error === undefined) return { name, status: "ok", detail: "took a test message" };
    return {
      name,
      status: "fail",
      detail: error,
      fix: `Check it under "notify" in ${workspace.config}.`,
    };
  });
}
