import { matchesOf, pattern } from "@anu/documents/patterns";
import type { Passage } from "../passages.ts";
import { isBesideThePoint, isHopedFor, linesOf } from "./lines.ts";

/** The status that a request in a report got. `target` is its URL or path, where that is given. */
export interface HttpResponse {
  status: number;
  target?: string;
}

const CLIENT = /\b(?:curl|wget|httpie)\b/i;
const TARGET =
  /(?:https?:\/\/|\blocalhost|\b\d+\.\d+\.\d+\.\d+|\$\{?\w+\}?(?=\/)|(?<![\w.)])\/(?=\w))(?:[^\s'",:)가-힣]|:(?=\S))*/g;
/** "GET /orders → 200" reports a request without naming the client. */
const ARROWED_REQUEST = /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) \S+ ?(?:→|->|=>)/;
/** A proxy answers first, with a 200 of its own. */
const STATUS_LINE = /\bHTTP\/\d(?:\.\d)? ([2-5]\d\d)\b(?! Connection established)/i;
const CODE =
  /(?<![\w.:/=-])[2-5]\d\d(?![\w/%]|[.,]\d| ?(?:ms|bytes?|[km]b|lines?|items?|rows?|records?|requests?|passed|tests?|[개건줄명원회]))/;
const STATUS = pattern`
  (?:→|->|=>|^|: | [–—-] |\b(?:curl|URL|http|status|code|returns?|returned|got|gives|gave|prints|printed|shows|showed|responds|responded|answered|with|now)\b|응답|상태|코드|결과|정상)
  [ :("]*(?:an? )?(${CODE})|(?:status|code)[=:]([2-5]\d\d)\b|(${CODE})(?= ?(?:OK|Created|Accepted|No Content|응답|반환|확인|정상|[을를이가] |으로))
  |}([2-5]\d\d)$|returned error: ([45]\d\d)`;
/** A number in a body or in curl's progress meter is no status. */
const NO_STATUS =
  /^"|^[{[].*\D$|^(?:[\d.:kM-]+ ){5}|^[<>*]? ?(?!http|status|code|res)[\w-]+: \d+$/i;
const NOT_THAT =
  /(?:instead of|rather than|\bnot|n't \w+|\bnever \w+) (?:an? |HTTP )?[2-5]\d\d|[2-5]\d\d(?: OK)?[이가]? (?:아니|아닌|대신)/gi;

function statusOn(passage: Passage, line: string): number | undefined {
  const words = ` ${line}`
    .replace(TARGET, "URL")
    .replace(/ -[-\w]+ (?:'[^']*'|"[^"]*")/g, "")
    .replace(NOT_THAT, "")
    .trim();
  if (passage.kind === "code" && NO_STATUS.test(words)) return undefined;
  const seen = matchesOf(STATUS, words).filter(({ index }) => !isHopedFor(passage, words, index));
  const statuses = seen.map((match) => Number(match.slice(1).find(Boolean)));
  // One sentence may tell of several requests, or of a before and an after.
  return statuses.find((status) => status < 300) ?? statuses.at(-1);
}

/** The responses that a report shows. A server error takes back earlier ones from that target. */
export function findResponses(passages: Passage[]): HttpResponse[] {
  const byTarget = new Map<string | undefined, HttpResponse[]>();
  let request: { target?: string; heading: string; linesLeft: number } | undefined;
  for (const passage of passages) {
    const { heading, leadIn, kind } = passage;
    for (const line of linesOf(passage.text)) {
      const target = line.match(TARGET)?.[0];
      const isListed = target !== undefined && CLIENT.test(leadIn + heading);
      if (CLIENT.test(line) || ARROWED_REQUEST.test(line) || (isListed && kind !== "code")) {
        // In prose, the answer comes within the next few lines or not at all.
        request = { target: target ?? request?.target, heading, linesLeft: 4 };
      }
      const statusLine = STATUS_LINE.exec(line);
      const isAwaited = request?.heading === heading && request.linesLeft > 0;
      if (request && kind !== "code") request.linesLeft -= 1;
      if (statusLine && isHopedFor(passage, line, statusLine.index)) continue;
      const status = statusLine ? Number(statusLine[1]) : isAwaited && statusOn(passage, line);
      if (!status || isBesideThePoint([line, leadIn, heading], status < 300)) continue;
      const responses = (status < 500 && byTarget.get(request?.target)) || [];
      responses.push({ status, target: request?.target });
      byTarget.set(request?.target, responses);
      // What follows a status line is headers and a body.
      if (request && statusLine) request.linesLeft = 0;
    }
  }
  return [...byTarget.values()].flat();
}
