import type { Fields } from "../protocol/payload.ts";
import type { ToolCall } from "../protocol/protocol.ts";

/** A tool call that an agent made. */
export interface PastCall {
  /** The client's own id for the call, which a resumed or forked session repeats. */
  id?: string;
  /** When it was made, in ISO 8601. */
  time?: string;
  /** The session's folder, where the call may have named another. */
  folder?: string;
  call: ToolCall;
}

/** How one agent writes its sessions down: JSON, one record a line. */
export interface TranscriptFormat {
  /** Globs, from the user's folder, for the transcripts that may be of the projects at `roots`. */
  patterns(roots: string[]): string[];
  /** Starts on one file. The reader gives `undefined` for a record that is not of this format. */
  open(): (record: Fields) => PastCall[] | undefined;
}
