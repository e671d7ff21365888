import { readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, makeRepository, runBinary, workspaceFiles, writeFiles } from "@anu/test-kit";
import { vi } from "vitest";

export const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 50 });

/** The last steps of an agent that thinks it is done. */
export const FINISH = `echo 'I ran the tests: 3 passed in 0.1s' > "$ANU_WORKSPACE/memory/reports/$ANU_TASK_ID.md"
anu finish "$ANU_TASK_ID"`;

/** A repository whose agents are shell scripts, which a test may rewrite between attempts. */
export function taskProject(files = {}, config = {}) {
  const repository = makeRepository({ ...workspaceFiles(config), ...files });
  const { root } = repository;
  const scripts = makeFolder();
  const anu = (args, options = {}) => runBinary("anu", args, { cwd: root, ...options });
  const read = (path) => readFileSync(join(root, path), "utf8");
  const script = (id, text) => writeFiles(scripts, { [`${id}.sh`]: text });
  const dispatch = (id, text, { task = `# Work on ${id}`, flags = ["--worktree"], env } = {}) => {
    script(id, text);
    const agent = ["sh", join(scripts, `${id}.sh`)];
    return anu(["dispatch", "-m", task, "--task-id", id, ...flags, "--", ...agent], { env });
  };
  return {
    ...repository,
    anu,
    read,
    script,
    dispatch,
    entry: (id) => JSON.parse(read(".anu/memory/task-timers.json")).tasks[id],
    prompt: (id) => read(`.anu/memory/tasks/${id}.md`),
  };
}
