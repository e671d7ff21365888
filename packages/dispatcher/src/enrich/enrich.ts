import { addEntries, parseTask, type Task } from "@anu/documents";
import type { Config } from "@anu/gate-config";
import type { Project } from "@anu/git-changes";
import type { Additions } from "./additions.ts";
import { findAffectedFiles } from "./affected-files.ts";

/** A task as its author wrote it. `file` names it in an error. */
export interface TaskSource {
  id: string;
  text: string;
  file?: string;
}

/** A task with its two lists filled in: its text, what that says, and what was left out. */
export interface EnrichedTask {
  text: string;
  task: Task;
  warnings: string[];
}

async function findAssertions(task: Task, project: Project, config: Config): Promise<Additions> {
  if (task.verification.every(({ place }) => place === "aside"))
    return { entries: [], warnings: [] };
  // The shell analysis is slow to load, and many tasks have no command.
  const { findGoalAssertions } = await import("./goal-assertions.ts");
  return findGoalAssertions(task, project.root, config);
}

/** Adds affected files and goal assertions. Nothing else changes, and a second run adds nothing. */
export async function enrichTask(
  { id, text, file = `${id}.md` }: TaskSource,
  project: Project,
  config: Config,
): Promise<EnrichedTask> {
  if (text.trim() === "") throw new Error(`${file}: is empty; write the task in it`);
  const task = parseTask(text, id, file);
  const assertions = await findAssertions(task, project, config);
  const files = await findAffectedFiles(task, project, config, assertions.entries);
  const withFiles = addEntries({ text, task }, "affected_files", files.entries);
  const enriched = withFiles && addEntries(withFiles, "goal_assertions", assertions.entries);
  if (!enriched) {
    throw new Error(
      `${file}: what dispatch adds would be misread; close any open fence or comment`,
    );
  }
  return { ...enriched, warnings: [...task.warnings, ...files.warnings, ...assertions.warnings] };
}
