import { anyOf, pattern } from "@anu/documents/patterns";
import { RUNNER } from "./runner-output.ts";

/** What a report says about which tests were run. Any of it may be left unsaid. */
export interface Suite {
  runner?: string;
  part?: string;
  path?: string;
}

const PARTS = {
  unit: /\bunit\b|단위|유닛/i,
  integration: /\bintegration\b|통합/i,
  e2e: /\be2e\b|\bend-to-end\b/i,
  backend: /\bback-?end\b|백엔드/i,
  frontend: /\bfront-?end\b|프[론런]트/i,
};

/** A word that names one part of a project's tests. */
export const PART = anyOf(...Object.values(PARTS));
const PATH = pattern`${RUNNER}(?: run)?(?: -\S+)* (?:\./)?([a-z_][\w.-]*(?:/[\w./-]*|\.\w{2,3}\b))`;

/** The suite that some labels name; the first label to give each fact wins. */
export function suiteOf(labels: string[]): Suite {
  const text = labels.join("\n");
  const partIn = (label: string): string[] =>
    Object.entries(PARTS).flatMap(([part, words]) => (words.test(label) ? [part] : []));
  return {
    runner: RUNNER.exec(text)?.[0].toLowerCase(),
    part: labels.map(partIn).find((parts) => parts.length === 1)?.[0],
    path: PATH.exec(text)?.[1],
  };
}

/** Two runs are of one suite unless something that both state sets them apart. */
export function isSameSuite(a: Suite, b: Suite): boolean {
  const agree = (x = "", y = ""): boolean => x.startsWith(y) || y.startsWith(x);
  return agree(a.runner, b.runner) && agree(a.part, b.part) && agree(a.path, b.path);
}
