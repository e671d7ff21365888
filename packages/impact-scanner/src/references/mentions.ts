import { isInDocComment } from "../doc-comments.ts";
import type { Routes } from "./routes.ts";

/** A place where the text spells a name, and the member after it if there plainly is one. */
export interface Mention {
  offset: number;
  member?: string;
}

/** A module's bare name is often in its import, in a path or in prose, where it hands nothing on. */
function isIdle(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 5), offset);
  return /\* as $|[\w.]\/$/.test(before) || isInDocComment(text, offset);
}

/** Finds, without parsing, each place where `local` could start one of the routes. */
export function* mentionsOf(text: string, local: string, routes: Routes): Generator<Mention> {
  const name = local.replace(/[$.*+?^()[\]{}|\\]/g, "\\$&");
  const mentions = new RegExp(
    `(?<![\\w$]|\\w\\.)${name}(?![\\w$])(?:\\.([\\w$]+)(?![\\w$]|[^\\0-~]))?`,
    "g",
  );
  for (const { index: offset, 1: member } of text.matchAll(mentions)) {
    if (routes.has(undefined)) yield { offset };
    else if (member ? routes.has(member) : !isIdle(text, offset)) yield { offset, member };
  }
}
