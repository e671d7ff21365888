import { type Fields, fieldsOf, textOf } from "../../protocol/payload.ts";
import type { PastCall, TranscriptFormat } from "../../transcripts/transcripts.ts";
import { protocol } from "./protocol.ts";

const OWN_RECORDS: unknown[] = ["user", "assistant", "summary", "file-history-snapshot"];

function readRecord(record: Fields): PastCall[] | undefined {
  if (!OWN_RECORDS.includes(record.type) && !record.sessionId) return undefined;
  const { content } = fieldsOf(record.message);
  if (!Array.isArray(content)) return [];
  return content.map(fieldsOf).flatMap((block) => {
    if (block.type !== "tool_use") return [];
    const event = protocol.readEvent({
      cwd: record.cwd,
      session_id: record.sessionId ?? record.session_id,
      tool_name: block.name,
      tool_input: block.input,
    });
    if (event?.kind !== "tool") return [];
    return { id: textOf(block.id), time: textOf(record.timestamp), call: event.call };
  });
}

/** Claude Code's transcripts, in one folder for each place where a session began. */
export const transcripts: TranscriptFormat = {
  patterns(roots) {
    // The name is the path with a dash for each other character, cut at 200.
    const prefixes = roots.map((root) => root.replace(/[^a-z0-9]/gi, "-").slice(0, 200));
    return prefixes.map((prefix) => `projects/${prefix}*/**/*.jsonl`);
  },
  open: () => readRecord,
};
