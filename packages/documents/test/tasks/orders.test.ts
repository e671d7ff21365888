import { expect, test } from "vitest";
import { parseTask } from "../../src/index.ts";

const forbiddenBy = (text) => parseTask(`# Fix add\n\n${text}`, "task-7").scope.forbidden_paths;

test.each([
  ["Fix src/m.js. Do not change `src/rate.js`.", ["src/rate.js"]],
  ["Do not change: `src/rate.js`", ["src/rate.js"]],
  ["## Constraints\n- Don't touch `src/rate.js`\n- Never modify the tests", ["src/rate.js"]],
  ["Add `third`. Don’t touch setup.py", ["setup.py"]],
  ["Edit `a.js`, but do not modify `b.js`, `c.js` or db/.", ["b.js", "c.js", "db/"]],
  ["**Important:** please never edit anything under `vendor/` (it is copied).", ["vendor/"]],
  ["`a.js` must not be changed, because `b.js` reads it.", ["a.js"]],
  ["Leave the Makefile alone.", ["Makefile"]],
  ["Do not change these files:\n- `a.js`\n- the exports of `b.js`", ["a.js"]],
  ["`src/rate.js`는 수정하지 마세요.", ["src/rate.js"]],
  ["a.js를 고치고, setup.py 파일은 절대 건드리지 말 것.", ["setup.py"]],
  ["변경 금지: `a.js`, `b.js`", ["a.js", "b.js"]],
])("%j forbids %j", (text, paths) => {
  expect(forbiddenBy(text)).toEqual(paths);
});

test.each([
  "Do not change the exports of `a.js`.",
  "Do not change `a.js`'s behaviour.",
  "Do not change `a.js` (its public API).",
  "Do not change `total` in `a.js`.",
  "Do not change `a.js:12`.",
  "Do not change `a.js`, except to export `total`.",
  "Do not edit `package-lock.json` by hand.",
  "If it builds, do not touch `a.js`.",
  "The installer must not modify `config.json`.",
  "Do not change `/api/users`.",
  "## Step 1: the test\nDo not change `a.js`.",
  "`a.js`의 시그니처는 변경하지 마세요.",
])("%j forbids nothing", (text) => {
  expect(forbiddenBy(text)).toEqual([]);
});
