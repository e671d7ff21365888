import { dirname, join } from "node:path";
import { readJson } from "@anu/files";
import * as z from "zod";
import { type AgentSettings, firstSetting, type Installed } from "./settings.ts";

const flag = z.boolean().optional();
const switches = z.object({
  hooksConfig: z.object({ enabled: flag, disabled: z.array(z.string()).default([]) }).prefault({}),
  security: z.object({ folderTrust: z.object({ enabled: flag }).prefault({}) }).prefault({}),
});

/** The longest rule that covers the folder decides. */
function isTrusted({ root, env }: Installed, userFolder: string): boolean {
  if (env.GEMINI_CLI_TRUST_WORKSPACE) return env.GEMINI_CLI_TRUST_WORKSPACE === "true";
  const own = readJson(join(userFolder, "settings.json"), switches);
  if (own?.security.folderTrust.enabled === false) return true;
  const file = env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || join(userFolder, "trustedFolders.json");
  const [rule] = Object.entries(readJson(file, z.record(z.string(), z.string())) ?? {})
    .filter(([path, level]) =>
      `${root}/`.startsWith(join(level === "TRUST_PARENT" ? dirname(path) : path, "/")),
    )
    .sort(([a], [b]) => b.length - a.length);
  return rule !== undefined && rule[1] !== "DO_NOT_TRUST";
}

/** Gemini CLI's settings. */
export const gemini: AgentSettings = {
  title: "Gemini CLI",
  files: [".gemini/settings.json"],
  events: ["BeforeTool"],
  timeout: 30_000,
  shellTool: "run_shell_command",
  tolerates: { comments: true, byteOrderMark: false },
  findObstacles(installed) {
    const userFolder = join(installed.env.GEMINI_CLI_HOME || installed.home, ".gemini");
    const files = [installed.file, join(userFolder, "settings.json")];
    const obstacles = [];
    const enabled = firstSetting(files, switches, ({ hooksConfig }) => hooksConfig.enabled);
    if (enabled?.value === false) {
      obstacles.push({
        problem: `hooks are disabled in ${enabled.file}`,
        fix: `Remove "hooksConfig.enabled" from ${enabled.file}.`,
      });
    }
    const name = installed.entry.handler.name ?? installed.entry.command;
    const listed = firstSetting(files, switches, ({ hooksConfig }) =>
      hooksConfig.disabled.find((each) => each === name),
    );
    if (listed) {
      obstacles.push({
        problem: `the hook is disabled in ${listed.file}`,
        fix: `Remove it from "hooksConfig.disabled" in ${listed.file}.`,
      });
    }
    if (!isTrusted(installed, userFolder)) {
      obstacles.push({
        problem: "the folder is untrusted, so Gemini CLI does not load its hooks",
        fix: `Start \`gemini\` in ${installed.root} and trust the folder, or set GEMINI_CLI_TRUST_WORKSPACE=true. --skip-trust is not enough.`,
      });
    }
    return obstacles;
  },
};
