import { join } from "node:path";
import * as z from "zod";
import { type AgentSettings, firstSetting, type User } from "./settings.ts";

const MANAGED = [
  "/etc/claude-code/managed-settings.json",
  "/Library/Application Support/ClaudeCode/managed-settings.json",
];
const FILES = [".claude/settings.local.json", ".claude/settings.json"] as const;

const switches = z.object({
  disableAllHooks: z.boolean().optional(),
  allowManagedHooksOnly: z.boolean().optional(),
});

/** The folder of a user's Claude Code settings and transcripts. */
export function claudeHome({ home, env }: User): string {
  return env.CLAUDE_CONFIG_DIR || join(home, ".claude");
}

/** Claude Code's settings. */
export const claude: AgentSettings = {
  title: "Claude Code",
  files: FILES,
  events: ["PreToolUse", "Stop"],
  timeout: 30,
  shellTool: "Bash",
  tolerates: { comments: false, byteOrderMark: true },
  findObstacles(installed) {
    const project = FILES.map((file) => join(installed.root, file));
    const files = [...MANAGED, ...project, join(claudeHome(installed), "settings.json")];
    const obstacles = [];
    const disabled = firstSetting(files, switches, (settings) => settings.disableAllHooks);
    if (disabled?.value) {
      obstacles.push({
        problem: `${disabled.file} has "disableAllHooks": true, so the hook is disabled`,
        fix: `Remove "disableAllHooks" from ${disabled.file}.`,
      });
    }
    const managed = firstSetting(MANAGED, switches, (settings) => settings.allowManagedHooksOnly);
    if (managed?.value) {
      obstacles.push({
        problem: `${managed.file} allows only managed hooks`,
        fix: `Ask your administrator to add the entry in ${installed.file} to that file.`,
      });
    }
    return obstacles;
  },
};
