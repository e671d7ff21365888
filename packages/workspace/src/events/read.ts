import { existsSync, readdirSync, readFileSync } from "node:fs";
import type * as z from "zod";
import type { Workspace } from "../locate.ts";

/** One event file: its record, or why it could not be read. */
export type EventFile<T> = { id: string; file: string } & (
  | { kind: "read"; record: T }
  | { kind: "unreadable"; reason: string }
);

/** Reads the events whose names start with `<kind>_`, one at a time and in name order. */
export function* readEvents<T>(
  workspace: Workspace,
  kind: string,
  schema: z.ZodType<T>,
): Generator<EventFile<T>> {
  const names = existsSync(workspace.events) ? readdirSync(workspace.events) : [];
  for (const name of names) {
    if (!name.startsWith(`${kind}_`) || !name.endsWith(".json")) continue;
    const id = name.slice(name.lastIndexOf("_") + 1, -".json".length);
    const file = `${workspace.events}/${name}`;
    try {
      yield {
        kind: "read",
        id,
        file,
        record: schema.parse(JSON.parse(readFileSync(file, "utf8"))),
      };
    } catch (error) {
      yield { kind: "unreadable", id, file, reason: String(error) };
    }
  }
}
