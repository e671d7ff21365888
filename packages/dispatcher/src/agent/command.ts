import { delimiter } from "node:path";
import { WITHOUT_GIT_VARIABLES } from "@anu/git-changes";
import { ownFolder, shellWords } from "@anu/processes";
import type { Snapshot } from "@anu/tasks";
import { loadSecrets, maskSecrets, type Workspace } from "@anu/workspace";

const PLACEHOLDER = /\{(prompt|task_file)\}/g;
const SCRIPT_FLAG = /^-(?:l?c|e|-eval)$/;

/** Refuses a command line that would run the task's text as code, and a task's own agent. */
export function checkLaunch(taskId: string, command: readonly string[]): void {
  const isInScript = (arg: string, index: number): boolean =>
    arg !== "{prompt}" && arg.includes("{prompt}") && SCRIPT_FLAG.test(command[index - 1] ?? "");
  if (command.some(isInScript)) {
    throw new Error(
      "{prompt} inside a script would run the task's text as code; read stdin, or use {task_file}",
    );
  }
  if (process.env.ANU_TASK_ID === taskId) {
    // A new snapshot would free the agent from the task and the configuration that it was given.
    throw new Error(`${taskId}: its own agent cannot dispatch it again; ask the operator to`);
  }
}

/** What is kept of a launch, for a retry. Of a command that holds a secret, only a masked form is. */
export function recordOfLaunch(
  workspace: Workspace,
  command: string[],
  detached: boolean,
): Snapshot["launch"] {
  loadSecrets(workspace);
  // Quoting can disguise a secret within a word, and an option's name can give away the next word.
  const masked_command = maskSecrets(shellWords(command.map((word) => maskSecrets(word))));
  if (masked_command === shellWords(command)) return { command, detached };
  return { masked_command, detached };
}

/** Fills in `{prompt}` and `{task_file}`. With neither, the agent reads the task from stdin. */
export function handOver(
  args: readonly string[],
  prompt: string,
  taskFile: string,
): { args: string[]; readsStdin: boolean } {
  // A task that opens with front matter or a list would be taken for an option.
  const text = prompt.replace(/^-/, "\n-");
  return {
    args: args.map((arg) =>
      arg.replace(PLACEHOLDER, (_, name) => (name === "prompt" ? text : taskFile)),
    ),
    readsStdin: args.every((arg) => arg.search(PLACEHOLDER) < 0),
  };
}

/** What is added to the environment of anything that works on a task; `undefined` removes. */
export function taskEnvironment(
  workspace: Workspace,
  taskId: string,
  owner: string,
): NodeJS.ProcessEnv {
  return {
    ...WITHOUT_GIT_VARIABLES,
    // After a local install, the agent finds `anu` where the operator did.
    PATH: [process.env.PATH, ownFolder()].filter(Boolean).join(delimiter),
    ANU_TASK_ID: taskId,
    ANU_WORKSPACE: workspace.directory,
    ANU_OWNER: owner,
    ANU_ORCHESTRATOR_KEY: undefined,
  };
}
