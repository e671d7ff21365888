import type { EventFile } from "@anu/workspace";

/** An event that could be read. */
export type Event<T> = Extract<EventFile<T>, { kind: "read" }>;

/** Gives the events that could be read, and adds the files of the others to `unreadable`. */
export function* readable<T>(
  events: Iterable<EventFile<T>>,
  unreadable: string[] = [],
): Generator<Event<T>> {
  for (const event of events) {
    if (event.kind === "read") yield event;
    else unreadable.push(event.file);
  }
}
