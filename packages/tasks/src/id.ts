/** No leading dot or dash and no `..`, so that an id is never a path, an option or `__proto__`. */
const TASK_ID = /^(?![.+-]|__|.*\.\.)[\w.+\u00a1-\ud7ff-]{1,120}$/s;

/** Whether `id` can name a task's files without leaving their folder. */
export function isTaskId(id: string): boolean {
  return TASK_ID.test(id);
}

/** Gives `id` back, or explains why it is no task id. */
export function checkTaskId(id: string): string {
  if (isTaskId(id)) return id;
  throw new Error(
    `${JSON.stringify(id)} is not a task id; use up to 120 letters, digits, ".", "+", "_" and "-", as in task-2389`,
  );
}
