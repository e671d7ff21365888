/** What to add to one of a task's lists, and what the author should know of the rest. */
export interface Additions {
  entries: string[];
  warnings: string[];
}
