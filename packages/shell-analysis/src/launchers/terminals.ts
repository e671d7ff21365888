import { parse } from "unbash";
import { resolvePath } from "../values.ts";
import type { Launcher } from "./launch.ts";

/** A command in a new tmux session, window or pane, or typed into one. */
export const tmux: Launcher = (run) => {
  const [subcommand = "", ...argv] = run.operands;
  if (/^send(?:-keys)?$/.test(subcommand)) {
    const keys = argv.map((key) => (/^(?:Enter|C-m)$/.test(key) ? "\n" : key));
    const text = keys.join("");
    // The keys may be meant for any program, so they count only when they are a shell command.
    return text.includes("\n") && !parse(text).errors
      ? [{ kind: "text", text, detached: true }]
      : [];
  }
  if (!/^(?:new|split|respawn)/.test(subcommand) || argv.length === 0) return [];
  const [folder] = run.values("c");
  const detached = run.flag("d") || !/^new(?:-session)?$/.test(subcommand);
  const setting = { detached, cwd: folder && resolvePath(run.cwd, folder) };
  const end = argv.indexOf(";");
  const words = end < 0 ? argv : argv.slice(0, end);
  if (words.length > 1) return [{ kind: "program", argv: words, ...setting }];
  return [{ kind: "text", text: words.join(), ...setting }];
};

/** A command in a new screen session. */
export const screen: Launcher = (run) =>
  run.operands.length > 0 && !run.flag("X", "r", "x")
    ? [{ kind: "program", argv: run.operands, detached: run.flag("d", "D") }]
    : [];
