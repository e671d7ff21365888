import type { Run } from "@anu/shell-analysis";
import type { Call } from "./call.ts";
import { githubRequest, graphqlOf } from "./github.ts";

/** A run that asks GitHub how CI stands. */
export interface CiRead {
  run: Run;
  /** How it asks, such as `gh pr view`. */
  how: string;
  /** What it asks about, the same for every way of asking. */
  target: string;
  pullRequest: number | undefined;
  readsRollup: boolean;
  /** It fetches logs or comments, and is not after the status. */
  readsDetail: boolean;
}

const STATE_FIELDS = /statusCheckRollup|mergeStateStatus|mergeable/;
const STATUS_PATH =
  /^repos\/.*\/(?:check-runs|check-suites|commits\/.+\/status(?:es)?$|statuses\/|actions\/(?:workflows\/[^/]+\/)?runs)/;

function throughApi(run: Run): Omit<CiRead, "run" | "pullRequest"> | undefined {
  const sent = githubRequest(run);
  if (!sent) return undefined;
  const query = graphqlOf(sent);
  const asks = query
    ? /\b(?:statusCheckRollup|checkSuites|checkRuns)\b/.test(query)
    : sent.method === "GET" && STATUS_PATH.test(sent.path);
  if (!asks) return undefined;
  const runId = /actions\/runs\/([^/]+)/.exec(sent.path)?.[1];
  return {
    how: run.program === "gh" ? "gh api" : run.program,
    target: runId ? `run ${runId}` : `${sent.path} ${sent.body}`.trim(),
    readsRollup: query.includes("statusCheckRollup"),
    readsDetail: /\/(?:logs|annotations|artifacts)$/.test(sent.path),
  };
}

function readOf(run: Run): CiRead | undefined {
  const api = throughApi(run);
  if (api) return { ...api, run, pullRequest: undefined };
  if (run.program !== "gh" || run.isRehearsal) return undefined;
  const [noun, verb, selector] = run.operands;
  const how = `gh ${noun} ${verb}`;
  const fields = run.values("json").join();
  const asks =
    /^gh (?:pr (?:checks|status)|run (?:view|list|ls|watch))$/.test(how) ||
    (how === "gh pr view" && (fields === "" || STATE_FIELDS.test(fields))) ||
    (how === "gh pr list" && fields.includes("statusCheckRollup"));
  if (!asks) return undefined;
  const number = selector && /^#?(\d+)$|\/pull\/(\d+)/.exec(selector)?.slice(1).join("");
  const isList = /status|list|ls/.test(verb ?? "");
  const subject = isList ? run.args.slice(1).join(" ") : (number ?? selector ?? `in ${run.cwd}`);
  return {
    run,
    how,
    target: [noun, subject, ...(isList ? [] : run.values("R", "repo", "j", "job"))].join(" "),
    pullRequest: noun === "pr" && number ? Number(number) : undefined,
    readsRollup: fields.includes("statusCheckRollup"),
    readsDetail: run.flag("log", "log-failed", "comments", "c", "web"),
  };
}

const known = new WeakMap<Call, CiRead[]>();

/** Every read of CI's state in a call. */
export function ciReads(call: Call): CiRead[] {
  const reads = known.get(call) ?? call.all.flatMap((run) => readOf(run) ?? []);
  known.set(call, reads);
  return reads;
}
