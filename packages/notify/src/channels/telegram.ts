import * as z from "zod";
import type { Channel, ConfigOf } from "../channel.ts";
import { postJson } from "../http.ts";
import { batchText } from "../text.ts";

const floodWait = z.object({ parameters: z.object({ retry_after: z.number() }) });

/** A Telegram bot. With no `parse_mode`, a log's brackets and stars stay text. */
export function telegram({ token, chat_id, url, timeout }: ConfigOf<"telegram">): Channel {
  return {
    secret: token,
    send: (batch, { secret }) =>
      postJson({
        url: `${url.replace(/\/$/, "")}/bot${secret}/sendMessage`,
        json: {
          chat_id,
          text: batchText(batch, 4096),
          link_preview_options: { is_disabled: true },
        },
        timeout,
        retryAfterIn: (answer) => floodWait.safeParse(answer).data?.parameters.retry_after,
      }),
  };
}
