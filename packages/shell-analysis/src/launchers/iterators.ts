import { readFind } from "../run/find.ts";
import { isKnown, UNKNOWN } from "../values.ts";
import type { Launch, Launcher } from "./launch.ts";

/** More items than this are treated as unknown, so that the work stays linear. */
const MOST_ITEMS = 24;

/** `watch command`, which hands its words to a shell again and again. */
export const watch: Launcher = (run) =>
  run.flag("x", "exec")
    ? [{ kind: "program", argv: run.operands, loops: true }]
    : [{ kind: "text", text: run.operands.join(" "), loops: true }];

/** `xargs command`, with the items of its input where they are known. */
export const xargs: Launcher = (run, stdin, item) => {
  const argv = run.operands;
  if (argv.length === 0) return [];
  const mark =
    run.flag("I", "i", "J", "replace") && (run.values("I", "i", "J", "replace")[0] || "{}");
  const text = stdin?.text.trim() ?? UNKNOWN;
  const listed = text.split(mark ? /\n/ : /\s+/, MOST_ITEMS + 1);
  const loops = !isKnown(text) || listed.length > MOST_ITEMS;
  const items = loops ? [item] : listed;
  const commands = mark
    ? items.map((each) => argv.map((word) => word.replaceAll(mark, () => each)))
    : [[...argv, ...items]];
  return commands.map((each): Launch => ({ kind: "program", argv: each, loops, usesInput: true }));
};

/** `find -exec command`. */
export const find: Launcher = (run, _stdin, item) => {
  const { commands, matches } = readFind(run.args);
  return commands.flatMap((command) =>
    matches.slice(0, MOST_ITEMS).map((match): Launch => {
      const path = match.replace(UNKNOWN, item);
      const argv = command.map((word) => word.replaceAll("{}", () => path));
      return { kind: "program", argv, loops: !isKnown(path) };
    }),
  );
};
