import { readFileSync } from "node:fs";
import { namesIn } from "@anu/files";
import type * as z from "zod";
import type { Workspace } from "../locate.ts";

const MARKER_MODE = /^(?:shadow|warn|enforce|replay)_/;

/** One event file: its record, or why it could not be read. */
export type EventFile<T> = { id: string; file: string } & (
  | { kind: "read"; record: T }
  | { kind: "unreadable"; reason: string }
);

/** A workspace whose events were listed once, for a caller that reads many kinds of them. */
export type ListedWorkspace = Workspace & { eventNames?: readonly string[] };

/** The names in the events folder, in order. */
export function eventNames({ events, eventNames }: ListedWorkspace): readonly string[] {
  return eventNames ?? namesIn(events);
}

/** The workspace with its events listed once for all readers, who then see only the `wanted` ones. */
export function withEventsListed(
  workspace: Workspace,
  wanted?: (name: string) => boolean,
): ListedWorkspace {
  const names = eventNames(workspace);
  return { ...workspace, eventNames: wanted ? names.filter(wanted) : names };
}

/** Reads the events whose names start with `<kind>_`, one at a time and in name order. */
export function* readEvents<T>(
  workspace: Workspace,
  kind: string,
  schema: z.ZodType<T>,
): Generator<EventFile<T>> {
  const prefix = `${kind}_`;
  for (const name of eventNames(workspace)) {
    if (!name.startsWith(prefix) || !name.endsWith(".json")) continue;
    // A marker's mode is no part of its id. Other tools' ids may hold underscores.
    const id = name.slice(prefix.length, -".json".length).replace(MARKER_MODE, "");
    const file = `${workspace.events}/${name}`;
    try {
      // Trimming also takes off a byte-order mark.
      yield {
        kind: "read",
        id,
        file,
        record: schema.parse(JSON.parse(readFileSync(file, "utf8").trimStart())),
      };
    } catch (error) {
      yield { kind: "unreadable", id, file, reason: String(error) };
    }
  }
}
