import { stripVTControlCharacters } from "node:util";
import { maskSecrets } from "@anu/workspace";
import { runGh } from "./gh.ts";

const TAIL_LINES = 30;
const LINE_LENGTH = 300;

/** The lines of an Actions log up to its last error. What follows that is only the clean-up. */
export function tailOf(log: string): string {
  const lines = log.trimEnd().split(/\r?\n/);
  const end = lines.findLastIndex((line) => line.includes("##[error]")) + 1 || lines.length;
  const plain = lines
    .slice(Math.max(0, end - TAIL_LINES), end)
    .map((line) => stripVTControlCharacters(line).replace(/^\uFEFF?\d{4}-[\dT:.-]+Z ?/, ""));
  return maskSecrets(plain.join("\n"))
    .split("\n")
    .map((line) => line.slice(0, LINE_LENGTH).replace(/(?!\t)[\p{Cc}\p{Bidi_Control}]/gu, " "))
    .join("\n");
}

/** The tail of a failed job's log. Only GitHub Actions serves logs; other checks give null. */
export async function fetchLogTail(
  link: string,
  pullUrl: string,
  cwd: string,
): Promise<string | null> {
  const job = /\/actions\/runs\/\d+\/jobs?\/(\d+)/.exec(link)?.[1];
  // Any app can set a check's link, so the host and repository are the pull request's own.
  const [, host, repository] = /^https?:\/\/([^/]+)\/([^/]+\/[^/]+)\/pull\//.exec(pullUrl) ?? [];
  if (!job || !host) return null;
  // `gh run view --log-failed` would refuse while other jobs of the run are still going.
  const args = ["api", `repos/${repository}/actions/jobs/${job}/logs`, "--hostname", host];
  let outcome = await runGh(args, cwd);
  // Newer versions of gh print a coloured log only with this flag, which older ones do not know.
  const flag = "--allow-escape-sequences";
  if (outcome.stderr.includes(flag)) outcome = await runGh([...args, flag], cwd);
  return outcome.kind === "exited" && outcome.exitCode === 0 ? tailOf(outcome.stdout) : null;
}
