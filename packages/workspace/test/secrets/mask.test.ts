import { expect, test } from "vitest";
import { maskSecrets } from "../src/index.ts";

test.each([
  ["echo ghs_EXAMPLEexample0000", "echo ghs_***"],
  ["DB_PASSWORD='two words' npm start", "DB_PASSWORD=*** npm start"],
  ["curl -H 'Authorization: Bearer abc.def' x", "curl -H 'Authorization: Bearer ***' x"],
  ["curl -u me:hunter2 x", "curl -u me:*** x"],
  ["git clone https://me:hunter2@example.com/r", "git clone https://me:***@example.com/r"],
  ["cokacdir --key aaaaaaaaaaaaaaaa --once", "cokacdir --key *** --once"],
  ["mysql -h db -phunter2 shop", "mysql -h db -p*** shop"],
  ["docker login -u me -p hunter2", "docker login -u me -p ***"],
  ['{"api_key": "abc"}', '{"api_key": ***}'],
])("masks %s", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

test.each([
  'export GH_TOKEN="$CI_TOKEN"',
  "git push -u origin task-12345678",
  "cokacdir --key-file keys/anu",
])("leaves %s readable", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test("masks a known value wherever it stands", () => {
  expect(maskSecrets("hint: abc123", ["abc123", ""])).toBe("hint: ***");
});
