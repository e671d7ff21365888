import { join } from "node:path";
import { defaultConfig } from "@anu/gate-config";
import { judgeCall } from "@anu/pretooluse-rules";
import { makeRepository, REPOSITORY_ROOT, workspaceFiles } from "@anu/test-kit";
import { workspaceAt } from "@anu/workspace";
import { execaSync } from "execa";
import { debianCommands, npmCommands } from "./installed-commands.ts";
import type { Benchmark } from "./timing.ts";

/** Judges real commands, none of which is run. Every hit goes to stderr, to be read by a person. */
export const benchmark: Benchmark = async () => {
  const { root: cwd, git } = makeRepository(workspaceFiles());
  git("switch", "-c", "feature");
  const setting = { config: defaultConfig(), workspace: workspaceAt(join(cwd, ".anu")) };
  const folders = [join(REPOSITORY_ROOT, "node_modules"), execaSync("npm", ["root", "-g"]).stdout];
  const sets = { Debian: debianCommands(), npm: folders.flatMap(npmCommands) };
  return Object.entries(sets).map(([name, samples]) => {
    const distinct = new Map(samples.map(({ command, source }) => [command.trim(), source]));
    const hits = [...distinct].filter(([command, source]) => {
      const call = { kind: "shell", tool: "Bash", command, cwd, background: false } as const;
      const { deciding } = judgeCall(call, setting);
      if (deciding) console.error(`${deciding.rule.id}\t${source}\t${deciding.what}`);
      return deciding;
    });
    const rate = ((100 * hits.length) / distinct.size).toFixed(3);
    return {
      what: `Hits on the commands of installed ${name} packages`,
      value: `${hits.length} of ${distinct.size} (${rate}%)`,
    };
  });
};
