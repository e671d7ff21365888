import type { Run } from "../run/run.ts";
import { resolvePath } from "../values.ts";
import { changedFiles } from "./changes.ts";
import type { FileEffect } from "./effect.ts";
import { revealedFiles } from "./reveals.ts";

const STREAMS = /^\/dev\/(?:null|std(?:in|out|err)|tty|zero|fd\/\d+)$/;

/** The files that a run would print, send, change or remove, for the programs that are known. */
export function fileEffects(run: Run): FileEffect[] {
  const written = run.redirects.filter(({ stream }) => stream !== "input");
  const own = run.wraps && run.program !== "find" ? [] : ownEffects(run);
  return [...written.map(({ path }): FileEffect => ({ kind: "write", path })), ...own].filter(
    ({ path }) => !(path.startsWith("/dev/") && STREAMS.test(path)),
  );
}

function ownEffects(run: Run): FileEffect[] {
  const revealed = revealedFiles(run).map((path): FileEffect => ({ kind: "reveal", path }));
  const effects = [...revealed, ...changedFiles(run)];
  if (effects.length === 0 || run.isRehearsal) return [];
  return effects.map((effect) => ({ ...effect, path: resolvePath(run.cwd, effect.path) }));
}
