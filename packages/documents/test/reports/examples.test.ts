import { expect, test } from "vitest";
import { parseReport } from "../../src/index.ts";
import { LANGUAGES } from "../../src/reports/admissions/find.ts";
import { FORMS } from "../../src/reports/evidence/counts.ts";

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
