import { type RunOutcome, runLimited } from "@anu/processes";
import { tailOf } from "@anu/workspace";

/** Why a call to GitHub gave nothing. Only a refusal is unlikely to pass by itself. */
export type GhFailure = { reason: string } & (
  | { kind: "rate_limited"; retryAfterSeconds?: number }
  | { kind: "unreachable" }
  | { kind: "refused" }
);

/** How Go words a request that was not sent, an answer cut short, and a server's or proxy's fault. */
const UNREACHABLE = [
  /^(Post|Get) "|\b(connecting|connection|network|dial tcp)\b|timeout|timed out/im,
  /\bEOF\b|unexpected end|stream error|broken pipe/i,
  /HTTP 5\d\d|something went wrong|invalid character/i,
];

/** Runs gh with plain output, whatever the user's terminal settings are. */
export function runGh(args: string[], cwd: string, env?: NodeJS.ProcessEnv): Promise<RunOutcome> {
  const plain = { NO_COLOR: "1", CLICOLOR_FORCE: undefined, GH_FORCE_TTY: undefined };
  return runLimited("gh", args, { cwd, timeoutSeconds: 30, env: { ...plain, ...env } });
}

/** With this, gh's stderr has the response headers, which alone say when a rate limit ends. */
export const WITH_HEADERS: NodeJS.ProcessEnv = { GH_DEBUG: "api" };

function retryAfter(trace: string, now: Date): number | undefined {
  const header = (name: string): number | undefined => {
    const value = [...trace.matchAll(new RegExp(`^< ${name}: (\\d+)`, "gim"))].at(-1)?.[1];
    return value === undefined ? undefined : Number(value);
  };
  const reset = header("x-ratelimit-remaining") === 0 ? header("x-ratelimit-reset") : undefined;
  return header("retry-after") ?? (reset === undefined ? undefined : reset - now.getTime() / 1000);
}

/** Reads why gh failed. Its exit code is 1 for nearly every cause. */
export function failureOf(outcome: RunOutcome, now: Date): GhFailure {
  if (outcome.kind === "not_started") {
    return { kind: "refused", reason: `${outcome.reason}; install the GitHub CLI and log in` };
  }
  if (outcome.kind !== "exited") return { kind: "unreachable", reason: "gh gave no answer" };
  const message = outcome.stderr.split(/^\* Request took .*$/m).at(-1) ?? "";
  const reason = `gh: ${tailOf(message, { characters: 300 }).replace(/\s+/g, " ")}`;
  if (/rate limit|HTTP 429|abuse detection/i.test(message)) {
    return { kind: "rate_limited", reason, retryAfterSeconds: retryAfter(outcome.stderr, now) };
  }
  const mayPass = UNREACHABLE.some((wording) => wording.test(message));
  return { kind: mayPass ? "unreachable" : "refused", reason };
}
