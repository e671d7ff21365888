import { setTimeout as sleep } from "node:timers/promises";
import {
  configOf,
  defineCommand,
  jsonOption,
  positiveNumber,
  printLine,
  printNote,
  printResult,
  withProgress,
  workspaceOf,
  workspaceOption,
} from "@anu/cli-kit";
import { messageOf } from "@anu/files";
import { type Config, loadConfig } from "@anu/gate-config";
import { deliverWaiting } from "@anu/notify";
import { type Pass, runPass } from "@anu/watchdog-core";
import { maskSecrets, type Workspace } from "@anu/workspace";
import { describeFindings, describePass, warnOfFailures } from "../wording/watchdog.ts";

interface Flags {
  dryRun?: boolean;
  json?: boolean;
}

const LONGEST_PERIOD = 86_400;
/** A timer this late was not merely on a busy machine. */
const FROZEN_MS = 30_000;

async function deliver(workspace: Workspace, config: Config, { dryRun }: Flags): Promise<void> {
  if (!dryRun) warnOfFailures(await deliverWaiting(workspace, config.notify));
}

/** Makes passes until it is stopped. One that fails, say on a half-written registry, ends nothing. */
async function keepWatching(workspace: Workspace, seconds: number, options: Flags): Promise<never> {
  let [isFirst, paused, lastError] = [true, false, ""];
  for (;;) {
    try {
      const config = loadConfig(workspace.config);
      const pass = await runPass(workspace, config, { dryRun: options.dryRun, paused });
      const text = options.json
        ? JSON.stringify(pass)
        : (isFirst ? describePass : describeFindings)(pass);
      if (text) printLine(text);
      [isFirst, paused, lastError] = [false, false, ""];
      await deliver(workspace, config, options);
    } catch (error) {
      const message = maskSecrets(messageOf(error));
      if (message !== lastError) printNote(`error: ${message}`);
      lastError = message;
    }
    const due = Date.now() + seconds * 1000;
    await sleep(seconds * 1000);
    paused ||= Date.now() - due > FROZEN_MS;
  }
}

/** `anu watchdog`. */
export const command = defineCommand(
  "watchdog",
  "Raise one alarm for each agent that died unnoticed",
  "anu watchdog",
  "anu watchdog --every 60",
)
  .option("--every <seconds>", "keep going, with this pause between passes", positiveNumber)
  .option("--dry-run", "show what a pass would raise; write and send nothing")
  .addOption(workspaceOption)
  .addOption(jsonOption)
  .action(async (options) => {
    const workspace = workspaceOf(options);
    const config = configOf(options);
    if (options.every && options.every > LONGEST_PERIOD)
      throw new Error(`--every is over a day; use at most ${LONGEST_PERIOD}`);
    if (options.every) return keepWatching(workspace, options.every, options);
    const pass: Pass = await withProgress("Judging the running tasks", () =>
      runPass(workspace, config, options),
    );
    printResult(
      options,
      pass,
      describePass,
      pass.tasks.some(({ verdict }) => verdict === "stalled"),
    );
    await withProgress("Sending to the channels", () => deliver(workspace, config, options));
  });
