import type { Channel, ConfigOf } from "../channel.ts";
import { postJson } from "../http.ts";
import { batchText } from "../text.ts";

/** Slack cuts a text at 40,000 characters, and escaping makes one at most five times as long. */
const LIMIT = 8000;

/** A Slack incoming webhook. Escaping keeps a log's `<!channel>` from paging everyone. */
export function slack({ webhook, timeout }: ConfigOf<"slack">): Channel {
  return {
    secret: webhook,
    send: (batch, { secret }) => {
      const text = batchText(batch, LIMIT)
        .replaceAll("&", "&amp;")
        .replaceAll("<", "&lt;")
        .replaceAll(">", "&gt;");
      return postJson({ url: secret, json: { text, mrkdwn: false, unfurl_links: false }, timeout });
    },
  };
}
