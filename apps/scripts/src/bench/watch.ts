import { setTimeout as sleep } from "node:timers/promises";
import { defaultConfig } from "@anu/gate-config";
import {
  checkRun,
  makeRepository,
  pullRequest,
  runBinary,
  standInGh,
  workspaceFiles,
} from "@anu/test-kit";
import { execa } from "execa";
import { Pace } from "../../../../packages/watcher-contract/src/watcher/pace.ts";
import { type Benchmark, type Figure, median } from "./timing.ts";

const AGENTS = 20;
const LOOP_SECONDS = 10;
const LOOP = `until gh pr view 7 --json statusCheckRollup | grep -q SUCCESS; do sleep ${LOOP_SECONDS}; done`;

type Wait = (options: { cwd: string; env: Record<string, string> }) => Promise<unknown>;

const watch: Wait = async (options) => {
  const { exitCode, stdout, stderr } = await runBinary("anu", ["watch", "7", "--wait"], options);
  if (exitCode !== 0 || stdout.match(/MERGE_READY/g)?.length !== 1)
    throw new Error(stdout + stderr);
};

const loop: Wait = (options) => execa("sh", ["-c", LOOP], options);

/** Lets agents wait, on default settings, for a check that passes after `seconds`. */
async function race(
  wait: Wait,
  agents: number,
  seconds: number,
): Promise<{ calls: number; delay: number }> {
  const gh = standInGh(pullRequest([checkRun("test")]));
  const options = { cwd: makeRepository(workspaceFiles()).root, env: gh.env };
  const ends = Array.from({ length: agents }, () => wait(options).then(Date.now));
  // The clock starts at the first read, since twenty processes take a while to start.
  while (gh.reads() === 0) await sleep(10);
  await sleep(seconds * 1000);
  gh.show(pullRequest([checkRun("test", "SUCCESS")]));
  const passedAt = Date.now();
  const delay = (median(await Promise.all(ends)) - passedAt) / 1000;
  return { calls: gh.reads(), delay };
}

/** Too long to wait for here, so counted from the watcher's own schedule. */
function longRun(minutes: number): Figure {
  const { watch: settings } = defaultConfig();
  const pace = new Pace(settings);
  let calls = 1;
  for (let time = 0; time < minutes * 60; time += pace.next()) calls++;
  const loops = AGENTS * (1 + (minutes * 60) / LOOP_SECONDS);
  const delays = `mean delay ${settings.longest_interval / 2} s against ${LOOP_SECONDS / 2} s`;
  return {
    what: `${AGENTS} agents, ${minutes} min of CI (computed)`,
    value: `${calls} calls against the loops' ${loops}; ${delays}`,
  };
}

/** Calls to GitHub and the delay until the result, against a polling loop. Takes CI's seconds. */
export const benchmark: Benchmark = async ([duration = "35"]) => {
  const seconds = Number(duration);
  const [one, many, loops] = await Promise.all([
    race(watch, 1, seconds),
    race(watch, AGENTS, seconds),
    race(loop, AGENTS, seconds),
  ]);
  const figure = (what: string, { calls, delay }: typeof one): Figure => ({
    what: `${what}, ${seconds} s of CI`,
    value: `${calls} calls, result after ${delay.toFixed(1)} s`,
  });
  return [
    figure("1 agent with anu watch", one),
    {
      ...figure(`${AGENTS} agents with anu watch`, many),
      target: { text: "the calls of one", met: many.calls <= one.calls },
    },
    figure(`${AGENTS} agents polling every ${LOOP_SECONDS} s`, loops),
    longRun(10),
  ];
};
