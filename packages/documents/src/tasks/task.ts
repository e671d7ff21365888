import { allInlines, type Block } from "../markdown/blocks.ts";
import { codeSpans } from "../markdown/inline.ts";
import { outline } from "../markdown/outline.ts";
import { parseMarkdown } from "../markdown/parse.ts";
import { findSections, sectionBlocks } from "../markdown/sections.ts";
import { readAllowedResources, type TaskScope } from "./allowed-resources.ts";
import { assertedCommands } from "./commands/asserted.ts";
import { type MentionedCommand, mentionedCommands } from "./commands/mentioned.ts";
import { authorizationIn, titleOf } from "./fields.ts";
import { TASK_HEADINGS } from "./headings.ts";
import { listedPaths } from "./listed-paths.ts";
import { type NamedPath, namedPaths } from "./named-paths.ts";
import { type NamedTest, namedTests } from "./named-tests.ts";
import { withoutNotes } from "./notes.ts";
import { forbiddenInProse } from "./orders.ts";
import { redoneInBlocks } from "./redoes.ts";
import { testsThatMayChange } from "./tests-may-change.ts";
import { isAboutUserInterface } from "./user-interface.ts";

/** The largest task file that is dispatched or finished. */
export const TASK_LIMIT_MEGABYTES = 1;

/** What a task file says. In its paths, `task-XXXX` has become the task's id. */
export interface Task {
  id: string;
  /** `title` in the front matter, else the opening heading, else the first line. */
  title: string | null;
  affected_files: string[];
  /** `allowed_resources`, with what the task says not to change among its forbidden paths. */
  scope: TaskScope;
  goal_assertions: string[];
  /** The commands that it mentions, its own assertions among them. None has been vetted. */
  verification: MentionedCommand[];
  /** The files that its prose names. */
  named_paths: NamedPath[];
  /** The globs, `file::test` ids and test names that the operator lets the agent change. */
  tests_may_change: string[];
  /** The tests that the task names, and so wants green. */
  named_tests: NamedTest[];
  /** Those of them that it says in so many words must pass, and that so must exist and run. */
  required_tests: NamedTest[];
  /** The tests that it says may stay red, or are out of scope. One may be in a named file. */
  tests_may_stay_red: NamedTest[];
  /** What is in backticks, less the listed paths and assertions. */
  code_spans: string[];
  /** The tasks that this one redoes or follows up. */
  redoes: string[];
  chair_authorization_id: string | null;
  is_ui: boolean;
  warnings: string[];
}

/** The blocks that describe the work. Dispatch adds only to the others, so a second run sees the same. */
function description(blocks: readonly Block[]): Block[] {
  const { affectedFiles, doNotChange, allowedResources, goalAssertions } = TASK_HEADINGS;
  const names = [...affectedFiles, ...doNotChange, ...allowedResources, ...goalAssertions];
  const lists = findSections(blocks, [...names, ...TASK_HEADINGS.testsMayChange]);
  const listed = new Set(lists.flatMap((list) => [list, ...list.blocks].map(({ line }) => line)));
  return blocks.filter(({ line }) => !listed.has(line));
}

/** Reads a task. Only `allowed_resources` can be wrong enough for an error, which names `file`. */
export function parseTask(text: string, id: string, file = `${id}.md`): Task {
  const document = parseMarkdown(text, file);
  const { blocks } = document;
  const section = (name: keyof typeof TASK_HEADINGS): Block[] =>
    sectionBlocks(blocks, TASK_HEADINGS[name]);
  const ownPaths = (paths: string[]): string[] => [
    ...new Set(paths.map((path) => path.replace(/task-X{3,}/gi, id))),
  ];

  const { scope, unknownKeys } = readAllowedResources(document, text, file);
  const listed = listedPaths(section("affectedFiles"));
  const prohibited = [...listed.forbidden, ...listedPaths(section("doNotChange"), true).forbidden];
  const described = description(withoutNotes(blocks, text));
  const inlines = allInlines(described);
  const entries = outline(described);
  const tests = namedTests(entries);
  const asserted = assertedCommands(section("goalAssertions"));
  const listedOnes = new Set([...listed.affected, ...prohibited]);
  // "`a.ts`: rename `total`" names code too.
  const remarks = allInlines(section("affectedFiles"))
    .flatMap(codeSpans)
    .filter((span) => !/\/|\.\w+(?::.*)?$/.test(span) && !listedOnes.has(span));
  return {
    id,
    title: titleOf(document),
    affected_files: ownPaths(listed.affected),
    scope: {
      ...scope,
      ...(scope.paths && { paths: ownPaths(scope.paths) }),
      forbidden_paths: ownPaths([
        ...scope.forbidden_paths,
        ...prohibited,
        ...forbiddenInProse(entries),
      ]),
    },
    goal_assertions: [...new Set(asserted.map(({ command }) => command))],
    verification: [
      ...mentionedCommands(entries),
      ...asserted.map((own): MentionedCommand => ({ ...own, label: "", place: "section" })),
    ],
    named_paths: namedPaths(entries),
    tests_may_change: testsThatMayChange(section("testsMayChange")),
    named_tests: tests.wanted,
    required_tests: tests.required,
    tests_may_stay_red: tests.excused,
    code_spans: ownPaths([...inlines.flatMap(codeSpans), ...remarks]),
    redoes: redoneInBlocks(blocks, id),
    chair_authorization_id: authorizationIn(document),
    is_ui: isAboutUserInterface(inlines),
    warnings: unknownKeys.map(
      (key) =>
        `allowed_resources: "${key}" has no effect; the keys are paths, forbidden_paths, commands, merge_policy and ttl_hours`,
    ),
  };
}
