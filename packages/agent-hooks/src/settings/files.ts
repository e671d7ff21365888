import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeText } from "@anu/files";
import { AGENTS, type AgentName } from "../agent.ts";
import { findEntry, type HookEntry, withEntry, withoutEntry } from "./entries.ts";

/** Keeps a byte-order mark in the text, so that the file can be given back as it was. */
export function readSettings(file: string): string | undefined {
  if (!existsSync(file)) return undefined;
  const bytes = readFileSync(file);
  if (isUtf8(bytes)) return bytes.toString();
  throw new Error(`${file}: not UTF-8 text; save it as UTF-8`);
}

/** Only these are parsed, so that a broken file with nothing of ANU's in it stops nothing. */
function filesNamingHook(agent: AgentName, root: string): string[] {
  const files = AGENTS[agent].paths.entryFiles.map((file) => join(root, file));
  return files.filter((file) => existsSync(file) && readFileSync(file).includes("anu-hook"));
}

/** The settings file in `root` that holds ANU's entry, or else the one that a new entry goes in. */
export function locateEntry(agent: AgentName, root: string): { file: string; entry?: HookEntry } {
  const { paths, settings } = AGENTS[agent];
  for (const file of filesNamingHook(agent, root)) {
    const entry = findEntry(file, readSettings(file) ?? "", settings.events[0]);
    if (entry) return { file, entry };
  }
  return { file: join(root, paths.entryFiles[0]) };
}

/** Throws if the file that the agent's entry goes in cannot be read. */
export function checkSettings(agent: AgentName, root: string): void {
  const { file } = locateEntry(agent, root);
  for (const event of AGENTS[agent].settings.events)
    findEntry(file, readSettings(file) ?? "", event);
}

/** Makes `command` the agent's hook in `file`, and leaves every other byte as it is. */
export function writeEntry(agent: AgentName, file: string, command: string): void {
  const { events, timeout } = AGENTS[agent].settings;
  const before = readSettings(file);
  let text = before;
  for (const event of events) {
    // Every tool, since any call is a sign of life for the watchdog.
    const matcher = event === events[0] ? ".*" : undefined;
    text = withEntry(file, text, event, {
      matcher,
      hooks: [{ type: "command", command, timeout }],
    });
  }
  if (text !== undefined && text !== before) writeText(file, text);
}

/** Undoes `writeEntry` in each of the agent's settings files in `root`; gives those it changed. */
export function removeEntries(agent: AgentName, root: string): string[] {
  const { events } = AGENTS[agent].settings;
  const changed = [];
  for (const file of filesNamingHook(agent, root)) {
    const before = readSettings(file);
    const text = events.reduceRight(
      (rest, event) => rest && withoutEntry(file, rest, event),
      before,
    );
    if (text === before) continue;
    changed.push(file);
    if (text !== undefined) {
      writeText(file, text);
      continue;
    }
    rmSync(file);
    if (readdirSync(dirname(file)).length === 0) rmdirSync(dirname(file));
  }
  return changed;
}
