import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeText } from "@anu/files";
import { type ParseError, parse } from "jsonc-parser";
import type { AgentName } from "../protocols/list.ts";
import { findEntry, type HookEntry, withEntry, withoutEntry } from "./entries.ts";
import { SETTINGS } from "./list.ts";
import type { AgentSettings, Installed, Obstacle } from "./settings.ts";

/** Keeps a byte-order mark in the text, so that the file can be given back as it was. */
function readSettings(file: string): string | undefined {
  if (!existsSync(file)) return undefined;
  const bytes = readFileSync(file);
  if (isUtf8(bytes)) return bytes.toString();
  throw new Error(`${file}: not UTF-8 text; save it as UTF-8`);
}

/** Only these are parsed, so that a broken file with nothing of ANU's in it stops nothing. */
function filesNamingHook(agent: AgentName, root: string): string[] {
  const files = SETTINGS[agent].files.map((file) => join(root, file));
  return files.filter((file) => existsSync(file) && readFileSync(file).includes("anu-hook"));
}

/** The settings file in `root` that holds ANU's entry, or else the one that a new entry goes in. */
export function locateEntry(agent: AgentName, root: string): { file: string; entry?: HookEntry } {
  const { files, events } = SETTINGS[agent];
  for (const file of filesNamingHook(agent, root)) {
    const entry = findEntry(file, readSettings(file) ?? "", events[0]);
    if (entry) return { file, entry };
  }
  return { file: join(root, files[0]) };
}

/** Throws if the file that the agent's entry goes in cannot be read. */
export function checkSettings(agent: AgentName, root: string): void {
  const { file } = locateEntry(agent, root);
  for (const event of SETTINGS[agent].events) findEntry(file, readSettings(file) ?? "", event);
}

/** Makes `command` the agent's hook in `file`, and leaves every other byte as it is. */
export function writeEntry(agent: AgentName, file: string, command: string): void {
  const { events, timeout } = SETTINGS[agent];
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
  const { events } = SETTINGS[agent];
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

function unreadableSyntax({ title, tolerates }: AgentSettings, file: string): Obstacle[] {
  const text = readSettings(file) ?? "";
  const errors: ParseError[] = [];
  const options = { disallowComments: !tolerates.comments };
  parse(tolerates.byteOrderMark ? text.replace(/^\uFEFF/, " ") : text, errors, options);
  return errors.slice(0, 1).map(({ offset }) => {
    const found = { "\uFEFF": "byte-order mark", "/": "comment" }[text.charAt(offset)];
    return {
      problem: `${title} does not read ${file}, because of a ${found ?? "trailing comma"}`,
      fix: `Remove it near line ${text.slice(0, offset).split("\n").length}, and any others.`,
    };
  });
}

function narrowMatcher({ shellTool }: AgentSettings, { file, entry }: Installed): Obstacle[] {
  const { matcher = "" } = entry;
  if (["", "*", ".*"].includes(matcher) || matcher.includes(shellTool)) return [];
  const problem = `the hook's matcher "${matcher}" does not name ${shellTool}`;
  return [{ problem, fix: `Set it to ".*" in ${file}.` }];
}

/** Why the agent would not run an entry that is in its settings. */
export function findObstacles(agent: AgentName, installed: Installed): Obstacle[] {
  const settings = SETTINGS[agent];
  return [
    ...unreadableSyntax(settings, installed.file),
    ...narrowMatcher(settings, installed),
    ...settings.findObstacles(installed),
  ];
}
