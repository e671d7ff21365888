import { expect, test } from "vitest";
import { LANGUAGES } from "../../src/reports/admissions/find.ts";
import { FORMS } from "../../src/reports/evidence/counts.ts";
import { parseReport } from "../../src/reports/read.ts";

const phrases = LANGUAGES.flatMap(({ phrases, normalise }) =>
  phrases.map((phrase) => ({ ...phrase, normalise })),
);

test.each(phrases)("$example is an admission", ({ example, words, normalise }) => {
  expect(normalise(example)).toMatch(words);
  expect(parseReport(example).admissions).toEqual([example]);
});

test.each(FORMS)("$example gives a count", ({ example, words }) => {
  expect(words.exec(example)?.[1]).toMatch(/^\d+$/);
});
