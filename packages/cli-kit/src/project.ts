import { type Config, loadConfig } from "@anu/gate-config";
import { type LocatedProject, locateProject, readSnapshot, readTaskEntries } from "@anu/tasks";
import { Option } from "@commander-js/extra-typings";
import { optionalWorkspace, workspaceOf } from "./options.ts";

/** `--project-root`, for every command that reads a project's files. */
export const projectRootOption = new Option(
  "--project-root <dir>",
  "the project (default: this git work tree)",
);

/** `--base`, for every command that reads the change. */
export const baseOption = new Option(
  "--base <ref>",
  "where the change starts (default: the task's base, else the fork from the default branch)",
);

/** `--task-id`, for a command that can take its project and base from a task. */
export const taskIdOption = new Option(
  "--task-id <id>",
  "take the project root and the base from this task",
);

/** `--affected-only`, for every command that runs the project's tests. */
export const affectedOnlyOption = new Option(
  "--affected-only",
  "run only the tests that import the change, directly or not",
);

interface ProjectFlags {
  workspace?: string;
  projectRoot?: string;
  base?: string;
  taskId?: string;
}

/** The project that the flags name, and its configuration: a task's own, if one is named. */
export function projectOf(flags: ProjectFlags): { project: LocatedProject; config: Config } {
  const { taskId } = flags;
  const workspace = taskId === undefined ? optionalWorkspace(flags) : workspaceOf(flags);
  const project = locateProject({ ...flags, workspace });
  if (!workspace || taskId === undefined) return { project, config: loadConfig(workspace?.config) };
  const snapshot = readSnapshot(workspace, taskId);
  if (!snapshot && !readTaskEntries(workspace).has(taskId)) {
    throw new Error(
      `${workspace.registry}: has no task ${taskId}; check the id, or leave --task-id out`,
    );
  }
  return { project, config: snapshot?.config ?? loadConfig(workspace.config) };
}
