import type { Attempt } from "./channel.ts";

interface Post {
  url: string;
  json: unknown;
  timeout: number;
  headers?: Record<string, string>;
  /** Finds the seconds to wait in a JSON answer, for a service that puts them there. */
  retryAfterIn?: (answer: unknown) => number | undefined;
}

/** The statuses that blame the message rather than the channel. */
const REJECTIONS = [400, 413, 422];

/** `Retry-After` is a number of seconds or a date. */
function secondsIn(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = /^[\d.]+$/.test(header)
    ? Number(header)
    : (Date.parse(header) - Date.now()) / 1000;
  return seconds > 0 ? seconds : undefined;
}

/** Only a code is taken from a failure, since its message may quote the address and its token. */
function whyUnreachable(error: unknown, timeout: number): string {
  if (error instanceof Error && error.name === "TimeoutError")
    return `gave no answer in ${timeout} s`;
  const cause = error instanceof Error ? error.cause : undefined;
  return `could not be reached${cause instanceof Error && "code" in cause ? ` (${cause.code})` : ""}`;
}

/** Posts once. Trying again is the outbox's job, since it must outlast this process. */
export async function postJson({
  url,
  json,
  timeout,
  headers,
  retryAfterIn,
}: Post): Promise<Attempt> {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(json),
      // A redirect to a login page would otherwise end in 200.
      redirect: "manual",
      signal: AbortSignal.timeout(Math.ceil(timeout * 1000)),
    });
    const text = await response.text().catch(() => "");
    if (response.ok) return { kind: "delivered" };
    const reason = `answered ${response.status} ${text}`;
    if (REJECTIONS.includes(response.status)) return { kind: "rejected", reason };
    const answer: unknown = await new Response(text).json().catch(() => undefined);
    const retryAfterSeconds =
      retryAfterIn?.(answer) ?? secondsIn(response.headers.get("retry-after"));
    return { kind: "unavailable", reason, retryAfterSeconds };
  } catch (error) {
    return { kind: "unavailable", reason: whyUnreachable(error, timeout) };
  }
}
