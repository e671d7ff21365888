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
import { deliverWaiting } from "@anu/notify";
import { keepWatching, type Pass, runPass } from "@anu/watchdog-core";
import { describeFindings, describePass, warnOfFailures } from "../wording/watchdog.ts";

const LONGEST_PERIOD = 86_400;

/** A watchdog that keeps going lists its tasks once, and after that only what is new. */
function printPass(pass: Pass, isFirst: boolean, json?: boolean): void {
  const describe = isFirst ? describePass : describeFindings;
  const text = json ? JSON.stringify(pass) : describe(pass);
  if (text) printLine(text);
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
    if (options.every) {
      return keepWatching(workspace, {
        seconds: options.every,
        dryRun: options.dryRun,
        onPass: (pass, isFirst) => printPass(pass, isFirst, options.json),
        onDeliveries: warnOfFailures,
        onError: (message) => printNote(`error: ${message}`),
      });
    }
    const pass: Pass = await withProgress("Judging the running tasks", () =>
      runPass(workspace, config, options),
    );
    printResult(
      options,
      pass,
      describePass,
      pass.tasks.some(({ verdict }) => verdict === "stalled"),
    );
    if (options.dryRun) return;
    warnOfFailures(
      await withProgress("Sending to the channels", () => deliverWaiting(workspace, config.notify)),
    );
  });
