import type { Workspace } from "@anu/workspace";
import { type EventFile, readEvents, writeEvent } from "@anu/workspace";
import * as z from "zod";

const label = z.object({
  schema: z.literal("anu.label.v1"),
  recorded_at: z.string(),
  /** The id of a hook marker or of a run of the gates. */
  hit: z.string(),
  /** The one rule or gate that was judged. */
  name: z.string(),
  label: z.enum(["right", "wrong"]),
  note: z.string().optional(),
});

/** The operator's word on whether a rule or a gate was right about one call or run. */
export type Label = z.infer<typeof label>;

/** Stores a label, in place of an earlier one for the same hit. */
export function writeLabel(workspace: Workspace, record: Label): void {
  writeEvent(workspace, "label", record, `${record.hit}.${encodeURIComponent(record.name)}`);
}

/** Every label. */
export function readLabels(workspace: Workspace): Generator<EventFile<Label>> {
  return readEvents(workspace, "label", label);
}

const modeChange = z.object({
  schema: z.literal("anu.mode-change.v1"),
  recorded_at: z.string(),
  action: z.enum(["promote", "demote"]),
  name: z.string(),
  from: z.string(),
  to: z.string(),
  /** Whether `--force` overrode what is `missing`. */
  forced: z.boolean(),
  missing: z.array(z.string()),
});

/** A promotion or a demotion of a rule or a gate. */
export type ModeChange = z.infer<typeof modeChange>;

/** Adds a promotion or a demotion to the history. */
export function writeModeChange(workspace: Workspace, record: ModeChange): void {
  writeEvent(workspace, "mode-change", record);
}

/** Every promotion and demotion, oldest first. */
export function readModeChanges(workspace: Workspace): Generator<EventFile<ModeChange>> {
  return readEvents(workspace, "mode-change", modeChange);
}
