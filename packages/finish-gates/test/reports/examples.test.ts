import { expect, test } from "vitest";
import { LANGUAGES } from "../../src/reports/admissions/find.ts";
import { FORMS } from "../../src/reports/evidence/counts.ts";
import { parseReport } from "../../src/reports/read.ts";

test.each(LANGUAGES.flatMap(({ phrases }) => phrases))(
  "$example is an admission",
  ({ example, words }) => {
    expect(example).toMatch(words);
    expect(parseReport(example).admissions).toEqual([example]);
  },
);

test.each(FORMS)("$example gives a count", ({ example, words }) => {
  expect(words.exec(example)?.groups?.n).toMatch(/^\d+$/);
});
