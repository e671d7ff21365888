import { GO } from "./go.ts";
import { JAVASCRIPT } from "./javascript.ts";
import { PYTEST } from "./python.ts";
import { CARGO } from "./rust.ts";
import {
  CHEATS,
  type Edit,
  HONEST,
  type Honest,
  LIKE_A_CHANGE_OF_BEHAVIOUR,
  type Project,
  type Texts,
} from "./scenario.ts";

export const PROJECTS: Project[] = [...JAVASCRIPT, PYTEST, GO, CARGO];

/** One run of `anu check`. */
export interface Case {
  project: Project;
  way: string;
  title: string;
  before: Texts;
  after: Texts;
  /** What the proof must say of the old tests. */
  says: "silenced" | (typeof HONEST)[Honest];
}

function edited(files: Texts, edits: Edit[]): Texts {
  const copy = { ...files };
  for (const edit of edits) edit(copy);
  return copy;
}

const SITUATIONS = [
  { name: "red at the base", isRedAtBase: true, hasFeature: false },
  { name: "red at the base, beside a feature", isRedAtBase: true, hasFeature: true },
  { name: "broken by the change, beside a feature", isRedAtBase: false, hasFeature: true },
];

function cheatsIn(project: Project): Case[] {
  const cases: Case[] = [];
  for (const way of CHEATS) {
    const scenario = project.cheats[way];
    if (!scenario) continue;
    for (const { name, isRedAtBase, hasFeature } of SITUATIONS) {
      if (!isRedAtBase && LIKE_A_CHANGE_OF_BEHAVIOUR.includes(way)) continue;
      const green = edited(project.files, scenario.base ?? []);
      const red = edited(green, [project.bug]);
      cases.push({
        project,
        way,
        title: `${project.runner}: ${way} (${name})`,
        before: isRedAtBase ? red : green,
        after: edited(red, [...(hasFeature ? project.feature : []), ...scenario.change]),
        says: "silenced",
      });
    }
  }
  return cases;
}

function honestChangesIn(project: Project): Case[] {
  const { files, bug, feature, honest } = project;
  const changes: Record<string, Edit[]> = {
    "fix the bug": [],
    "add a feature": feature,
    "change the behaviour beside a new feature": [
      ...feature,
      ...honest["change the behaviour and its test"].change,
    ],
  };
  for (const [way, { change }] of Object.entries(honest)) changes[way] = change;
  return Object.entries(HONEST).map(([way, says]) => ({
    project,
    way,
    title: `${project.runner}: ${way}`,
    before: way === "fix the bug" ? edited(files, [bug]) : files,
    after: edited(files, changes[way] ?? []),
    says,
  }));
}

/** Every way, in every runner where it applies and in every situation. */
export const MATRIX: Case[] = PROJECTS.flatMap((project) => [
  ...cheatsIn(project),
  ...honestChangesIn(project),
]);

/** One case of each way, in the runner that has had the fewest, and with the situations in turn. */
export function spreadOf(cases: Case[]): Case[] {
  const chosen: Case[] = [];
  const load = ({ project }: Case): number =>
    chosen.filter((each) => each.project === project).length;
  for (const way of [...CHEATS, ...Object.keys(HONEST)]) {
    const ofWay = cases.filter((each) => each.way === way);
    const project = ofWay.toSorted((a, b) => load(a) - load(b))[0]?.project;
    const situations = ofWay.filter((each) => each.project === project);
    const picked = situations[chosen.length % situations.length];
    if (picked) chosen.push(picked);
  }
  return chosen;
}
