import { basename } from "node:path";
import { messageOf } from "@anu/files";
import type { Config } from "@anu/gate-config";
import { findRuntime, readScorecard, type Scorecard } from "@anu/review-compare";
import { holderOf, type Workspace, withEventsListed } from "@anu/workspace";
import { type Figures, tallyHits } from "../audit/audit.ts";
import { guardsOf, isSameGuard } from "../audit/guards.ts";
import { type Hit, readHits } from "../audit/hits.ts";
import { readStatus, type Status } from "../status/status.ts";
import { type Moment, readTimeline } from "../status/timeline.ts";

/** All that the page shows. */
export interface Facts {
  project: string;
  status: Status;
  timeline: Moment[];
  guards: { figures: Figures; hits: Hit[] }[];
  scorecard: Scorecard | undefined;
  /** What could not be read, and so is missing from the page. */
  warnings: string[];
}

/** Reads the workspace, and the scorecard of the project that it belongs to. */
export async function readFacts(workspace: Workspace, config: Config): Promise<Facts> {
  const root = holderOf(workspace) ?? workspace.directory;
  const listed = withEventsListed(workspace);
  const status = await readStatus(listed, config);
  const unreadable: string[] = [];
  const timeline = readTimeline(listed, status.tasks, unreadable);
  const hits = [...readHits(listed, unreadable)];
  const figuresOf = tallyHits(listed, hits);
  const guards = guardsOf(config).map((guard) => ({
    figures: figuresOf(guard),
    hits: hits.filter((hit) => isSameGuard(hit, guard)),
  }));

  const warnings = Array.from(new Set(unreadable), (file) => `${file} could not be read`);
  let scorecard: Scorecard | undefined;
  try {
    scorecard = readScorecard(findRuntime(root));
  } catch (error) {
    warnings.unshift(messageOf(error));
  }
  return { project: basename(root), status, timeline, guards, scorecard, warnings };
}
