import { colour, counted, oneLine, printLine } from "@anu/cli-kit";
import { findGuard, type Hit, labelHit, unlabelledHits } from "@anu/fleet";
import { loadConfig } from "@anu/gate-config";
import { rulesOf } from "@anu/pretooluse-rules";
import type { Workspace } from "@anu/workspace";
import { intro, isCancel, log, outro, select } from "@clack/prompts";
import { timeOf } from "../../wording/audit.ts";

const SHOWN_LINES = 25;

function describeHit(hit: Hit, place: string, why: string | undefined): string {
  const facts = [place, timeOf(hit), hit.task_id, hit.replayed && "replayed", hit.id];
  const lines = hit.what.split("\n");
  const cut = lines.length > SHOWN_LINES ? [`… and ${lines.length - SHOWN_LINES} more lines`] : [];
  return [
    `${colour.bold(oneLine(hit.name))}  ${colour.dim(oneLine(facts.filter(Boolean).join(" · ")))}`,
    ...lines.slice(0, SHOWN_LINES).map((line) => colour.cyan(oneLine(line, 4000))),
    ...[...cut, ...hit.details, ...(why ? [why] : [])].map((line) =>
      colour.dim(oneLine(line, 400)),
    ),
  ].join("\n");
}

/** Asks about each hit with no label, newest first. Every answer is stored at once. */
export async function labelOneByOne(workspace: Workspace, name: string | undefined): Promise<void> {
  const config = loadConfig(workspace.config);
  const guard = name === undefined ? undefined : findGuard(config, name);
  const hits = unlabelledHits(workspace, guard);
  if (hits.length === 0) return printLine("No hit is waiting for a label.");
  const whyOf = new Map(rulesOf(config.hook).map(({ id, why }) => [id, why]));

  intro(`${counted(hits.length, "hit")} to label`);
  let labelled = 0;
  for (const [index, hit] of hits.entries()) {
    log.message(describeHit(hit, `${index + 1} of ${hits.length}`, whyOf.get(hit.name)));
    const answer = await select<"right" | "wrong" | "skip" | "quit">({
      message: `Is ${oneLine(hit.name)} right to stop this?`,
      options: [
        { value: "right", label: "Right", hint: "it should be stopped" },
        { value: "wrong", label: "Wrong", hint: "a false positive" },
        { value: "skip", label: "Skip" },
        { value: "quit", label: "Quit" },
      ],
    });
    if (isCancel(answer) || answer === "quit") break;
    if (answer === "skip") continue;
    labelHit(workspace, hit, answer);
    labelled++;
  }
  outro(`Labelled ${counted(labelled, "hit")}. \`anu audit\` shows the rates.`);
}
