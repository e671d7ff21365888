import { FATES } from "../soak/fates.ts";
import { type Outcome, soak } from "../soak/soak.ts";
import { type Benchmark, type Figure, median } from "./timing.ts";

function none(what: string, faults: Outcome[]): Figure {
  const value = [faults.length, ...faults.map(({ id, fate }) => `${id} ${fate.name}`)].join("; ");
  return { what, value, target: { text: "0", met: faults.length === 0 } };
}

/** False, missed and repeated alarms among 100 real agents, and the time to detection. */
export const benchmark: Benchmark = async () => {
  const outcomes = await soak();
  const dead = outcomes.filter(({ fate }) => fate.dies);
  const detection = FATES.filter(({ dies }) => dies).map((fate) => {
    const times = dead.flatMap((each) => (each.fate === fate ? each.alarms : []));
    const value = `median ${median(times).toFixed(1)} s, longest ${Math.max(...times).toFixed(1)} s`;
    return { what: `Time to the alarm when an agent ${fate.name} (${times.length})`, value };
  });
  return [
    { what: "Agents, and deaths among them", value: `${outcomes.length}, ${dead.length}` },
    none(
      "False alarms",
      outcomes.filter(({ fate, alarms }) => alarms.some((delay) => !fate.dies || delay < 0)),
    ),
    none(
      "Missed deaths",
      dead.filter(({ alarms, deliveries }) => alarms.length === 0 || deliveries === 0),
    ),
    none(
      "Deaths with a second alarm",
      dead.filter(({ alarms }) => alarms.length > 1),
    ),
    none(
      "Tasks left in the wrong status",
      outcomes.filter(({ fate, status }) => status !== (fate.status ?? "running")),
    ),
    {
      what: "Alarms sent twice, by a watchdog killed while sending",
      value: String(dead.filter(({ deliveries }) => deliveries > 1).length),
    },
    ...detection,
  ];
};
