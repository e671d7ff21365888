import escapeStringRegexp from "escape-string-regexp";
import type { Module } from "../module.ts";
import type { Routes } from "./routes.ts";

/** A place where the text spells a name, and the member after it if there plainly is one. */
export interface Mention {
  offset: number;
  member?: string;
}

/** A module's bare name is often in its import or in a path, where it hands nothing on. */
function isIdle(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 5), offset);
  return /\* as $|[\w.]\/$/.test(before);
}

/** Finds, without parsing, each place where `local` could start one of the routes. */
export function* mentionsOf(
  { text, language }: Pick<Module, "text" | "language">,
  local: string,
  routes: Routes,
): Generator<Mention> {
  const name = escapeStringRegexp(local);
  const mentions = new RegExp(
    `(?<![\\w$]|\\w\\.)${name}(?![\\w$])(?:\\.([\\w$]+)(?![\\w$]|[^\\0-~]))?`,
    "g",
  );
  const isWhole = routes.has(undefined);
  for (const { index: offset, 1: member } of text.matchAll(mentions)) {
    const leadsOn = isWhole || (member ? routes.has(member) : !isIdle(text, offset));
    if (leadsOn && !language.isInDocs(text, offset))
      yield isWhole ? { offset } : { offset, member };
  }
}
