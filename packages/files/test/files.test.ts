import { mkdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { makeFolder } from "@anu/test-kit";
import { expect, test } from "vitest";
import * as z from "zod";
import { readJson, readText, withLock, writeJson } from "../src/index.ts";

const counter = z.object({ count: z.number() });
const fileWith = (content) => join(makeFolder({ "a.json": content }), "a.json");

test.each([
  ["a byte-order mark", '\uFEFF{"count": 1}'],
  ["UTF-16", Buffer.from('\uFEFF{"count": 1}', "utf16le")],
  ["comments, CRLF and a trailing comma", '{\r\n// 설명\r\n"count": 1,\r\n}'],
])("reads JSON saved with %s", (_, content) => {
  expect(readJson(fileWith(content), counter)).toEqual({ count: 1 });
});

test.each([
  [Buffer.from([0xc7, 0xd1, 0xb1, 0xdb]), "a.json: not UTF-8 text; save it as UTF-8"],
  ["", "a.json: is empty"],
  ['{\n"count" 1}', "a.json:2: not valid JSON (colon expected)"],
  ['{"count": "1"}', 'a.json: count is "1"; use a number'],
  ["{}", "a.json: count is missing; use a number"],
])("names the cause for %j", (content, message) => {
  expect(() => readJson(fileWith(content), counter)).toThrow(message);
});

test("refuses a file past the limit", () => {
  expect(() => readText(fileWith("x".repeat(1024 * 1024 + 1)), 1)).toThrow("limit of 1 MB");
});

test("a lock loses no update", async () => {
  const file = fileWith('{"count": 0}');
  const increment = async () => {
    const { count } = readJson(file, counter);
    await new Promise(setImmediate);
    writeJson(file, { count: count + 1 });
  };
  await Promise.all(Array.from({ length: 20 }, () => withLock(file, increment)));
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual({ count: 20 });
});

test("takes over the lock of a holder that died", async () => {
  const file = fileWith("{}");
  mkdirSync(`${file}.lock`);
  utimesSync(`${file}.lock`, new Date(Date.now() - 4000), new Date(Date.now() - 4000));
  expect(await withLock(file, () => "held")).toBe("held");
});
