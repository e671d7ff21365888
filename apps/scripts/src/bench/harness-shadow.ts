import { resolve } from "node:path";
import { binaryPath, makeFolder } from "@anu/test-kit";
import { matchingFigures } from "./review-matching.ts";
import { againstNode, BARE_NODE, type Benchmark, type Timed, timeInterleaved } from "./timing.ts";

const NOUNS =
  "cart invoice session refund coupon webhook export ledger profile upload search tenant".split(
    " ",
  );
const VERBS = "load save sync merge parse render expire retry index audit".split(" ");
/** Each defect as the harness words it, and as the baseline does. */
const DEFECTS = [
  [
    "dereferences the result without a null check, and throws for a guest",
    "crashes when the lookup returns null",
  ],
  [
    "builds its SQL by concatenation, which allows injection",
    "사용자 입력을 쿼리에 그대로 붙여 SQL 인젝션 위험",
  ],
  [
    "reads and then writes the counter outside a transaction",
    "has a race between reading and updating the counter",
  ],
  ["never closes the stream when parsing fails", "leaks the stream on the error path"],
  ["runs one query for each row of the page", "has an N+1 query in its loop"],
  [
    "compares local time with UTC, so expiry is hours off",
    "ignores the timezone when it checks expiry",
  ],
  ["swallows the exception and reports success", "hides failures in an empty catch block"],
];

/** The verdict of the harness (0) or of the baseline (1), with `size` findings. */
export function verdict(side: 0 | 1, size: number): string {
  const rows = Array.from({ length: size }, (_, row) => {
    // The reviews share about two thirds of their defects.
    const index = row + side * Math.floor(size / 3);
    const noun = NOUNS[index % NOUNS.length];
    const name = `${VERBS[Math.floor(index / NOUNS.length) % VERBS.length]}_${noun}`;
    const summary = `\`${name}\` ${DEFECTS[index % DEFECTS.length]?.[side]}`;
    return `| F-${row} | src/${noun}.py:${index * 5 + side} | ${summary} |`;
  });
  return `- **Tokens**: ~85k\n\n## Blockers\n| ID | Location | Summary |\n|---|---|---|\n${rows.join("\n")}\n`;
}

function comparison(size: number): Timed {
  const cwd = makeFolder({
    ".claude/runtime/aggregate-verdict.md": verdict(0, size),
    ".claude/runtime/baseline-verdict.md": verdict(1, size),
  });
  return { args: [binaryPath("anu-harness-shadow"), "compare", "SHOP-12"], cwd };
}

/** The time of a comparison and, given a file of labelled review pairs, the matcher's accuracy. */
export const benchmark: Benchmark = async ([labelled]) => {
  const time = timeInterleaved(
    { node: BARE_NODE, usual: comparison(10), large: comparison(500) },
    11,
  );
  return [
    againstNode("Compare, 10 findings a side", time("usual"), time("node"), 6),
    againstNode("Compare, 500 findings a side", time("large"), time("node"), 40),
    ...(labelled ? matchingFigures(resolve(process.env.INIT_CWD ?? ".", labelled)) : []),
  ];
};
