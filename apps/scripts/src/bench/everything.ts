import { join } from "node:path";
import { readText } from "@anu/files";
import { loadConfig } from "@anu/gate-config";
import { REPOSITORY_ROOT } from "@anu/test-kit";
import { allManifests } from "../manifests.ts";
import { COMMANDS, processOf } from "./everything/commands.ts";
import { Inputs, SIZES, type Unit } from "./everything/inputs.ts";
import { LIBRARIES } from "./everything/libraries.ts";
import {
  BARE_NODE,
  type Benchmark,
  type Figure,
  median,
  timeInterleaved,
  timeOnce,
} from "./timing.ts";

const ROUNDS = 3;
/** A command that takes this long is timed once. */
const LONG_MS = 2500;
/** Ten times the input may take ten times as long, and half as much again for noise. */
const MOST_GROWTH = 15;

/** Each row's median milliseconds, by its name. */
async function timeRows(scale: number): Promise<(name: string) => number> {
  const it = new Inputs(scale);
  const times = new Map<string, number[]>();
  const note = (name: string, ms: number): unknown =>
    times.set(name, [...(times.get(name) ?? []), ms]);
  for (let round = 0; round < ROUNDS; round++) {
    for (const row of COMMANDS) {
      const [name] = row;
      if (!times.get(name)?.some((ms) => ms > LONG_MS)) note(name, timeOnce(processOf(row, it)));
    }
  }
  const { root, workspace } = it.project;
  const subject = { it, root, workspace, config: loadConfig(workspace.config) };
  for (const [name, , call] of LIBRARIES) {
    for (let round = 0; round < ROUNDS; round++) {
      const start = performance.now();
      await call(subject);
      note(name, performance.now() - start);
    }
  }
  return (name) => median(times.get(name) ?? []);
}

/** The commands of the reference, and the public packages, that have no row. */
function leftOut(): string[] {
  const reference = readText(join(REPOSITORY_ROOT, "docs/reference/commands.md"));
  const packages = allManifests().filter((each) => !each.private && !each.bin);
  const names = [
    ...(reference.match(/(?<=^## )anu.*/gm) ?? []),
    ...packages.map(({ name }) => name.replace("@anu/", "")),
  ];
  const rows = [...COMMANDS, ...LIBRARIES];
  return names.filter((name) => !rows.some(([row]) => `${row} `.startsWith(`${name} `)));
}

/** Every command as a cold process and every library in process, at the usual size and at ten times that. */
export const benchmark: Benchmark = async () => {
  const missing = leftOut();
  if (missing.length > 0) throw new Error(`Add a row for ${missing.join(", ")}`);
  const [usual, large] = [await timeRows(1), await timeRows(10)];
  const shown = (ms: number): string => `${ms.toFixed(ms < 10 ? 2 : 0)} ms`;
  const figure = ([name, unit]: [string, Unit, unknown?]): Figure => ({
    what: `\`${name}\`, ${SIZES[unit].toLocaleString("en")} ${unit}`,
    value: `${shown(usual(name))}; at ten times, ${shown(large(name))}`,
    target: { text: `≤ ${MOST_GROWTH} ×`, met: large(name) <= MOST_GROWTH * usual(name) },
  });
  return [
    { what: "`node -e 0`", value: shown(timeInterleaved({ node: BARE_NODE }, 9)("node")) },
    ...[...COMMANDS, ...LIBRARIES].map(figure),
  ];
};
