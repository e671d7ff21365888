import { accessSync, constants, existsSync } from "node:fs";
import type { Config } from "@anu/gate-config";
import { failingExamples, recentHookCrashes, rulesOf } from "@anu/pretooluse-rules";
import { isWatched, readState, readTaskEntries } from "@anu/tasks";
import { readLastPass } from "@anu/watchdog-core";
import type { Workspace } from "@anu/workspace";
import type { Check } from "./check.ts";
import type { Site } from "./hooks.ts";

/** Tries the examples of each custom rule. */
export function checkCustomRules({ project, workspace, user }: Site, config: Config): Check[] {
  const ids = new Set(config.hook.custom_rules.map(({ id }) => id));
  const custom = rulesOf(config.hook).filter(({ id }) => ids.has(id));
  return custom.flatMap((rule): Check[] => {
    const name = `Rule ${rule.id}`;
    const failing = failingExamples(rule, project.root, { config, workspace, env: user.env });
    if (failing.length > 0) {
      return failing.map(({ command, shouldMatch }) => ({
        name,
        status: "fail",
        detail: `its example fails: it ${shouldMatch ? "misses" : "matches"} \`${command}\``,
        fix: `${shouldMatch ? "Widen" : "Narrow"} the rule in hook.custom_rules, or correct the example; \`anu explain\` shows how a command is read.`,
      }));
    }
    if (rule.examples.match.length > 0)
      return [{ name, status: "ok", detail: "its examples hold" }];
    const fix = "Add a command to its examples.match.";
    return [{ name, status: "warn", detail: "no example shows that it matches anything", fix }];
  });
}

/** Checks that the hook can keep its records, and has not crashed lately. */
export function checkRecords(workspace: Workspace, now: number): Check[] {
  const name = "Records";
  const folder = [workspace.events, workspace.memory].find(existsSync) ?? workspace.directory;
  try {
    accessSync(folder, constants.W_OK);
  } catch {
    const detail = `${folder} cannot be written, so no hit is recorded`;
    return [{ name, status: "fail", detail, fix: "Make it writable for the agent's user." }];
  }
  const recent = recentHookCrashes(workspace, now);
  const last = recent.at(-1);
  if (!last)
    return [{ name, status: "ok", detail: "writable, with no hook crash in the last day" }];
  const detail = `the hook crashed, and let the call run: ${recent.length} in the last day`;
  return [{ name, status: "warn", detail, fix: `Read the cause in ${last.file}.` }];
}

/** Checks that the watchdog runs often enough to see a stalled task. It matters once one runs. */
export function checkWatchdog(workspace: Workspace, config: Config, now: number): Check[] {
  const name = "Watchdog";
  const last = readLastPass(workspace)?.recorded_at;
  const when = last ? `last ran at ${last}` : "has never run";
  if (last && now - Date.parse(last) <= config.watchdog.stale_after * 1000) {
    return [{ name, status: "ok", detail: when }];
  }
  const isNeeded = [...readTaskEntries(workspace)].some(([id, entry]) =>
    isWatched(readState(workspace, id, entry)),
  );
  return [
    {
      name,
      status: isNeeded ? "fail" : "warn",
      detail: `not running (it ${when}), ${isNeeded ? "and a running task needs it" : "though no task needs it now"}`,
      fix: "Keep `anu watchdog --every 60` running, or run `anu watchdog` from cron or a timer.",
    },
  ];
}
