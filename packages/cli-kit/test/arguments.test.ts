import { expect, test } from "vitest";
import { asksForJson, wordsAfterDashes } from "../src/arguments.ts";
import { defineCommand } from "../src/command.ts";

const dispatch = defineCommand("dispatch", "")
  .option("-m, --message <text>")
  .option("--write")
  .option("--json");
const program = defineCommand("anu", "").addCommand(dispatch);

test.each([
  ["dispatch a.md --json", true, undefined],
  ["dispatch --write --json a.md", true, undefined],
  ["dispatch --unknown --json", true, undefined],
  ["dispatch --json -- codex", true, ["codex"]],
  ["dispatch a.md -- codex exec --json", false, ["codex", "exec", "--json"]],
  ["dispatch a.md -- npx -- codex", false, ["npx", "--", "codex"]],
  ["dispatch a.md --", false, []],
  ["dispatch -m --json", false, undefined],
  ["dispatch --message --json", false, undefined],
  ["dispatch --message=--json", false, undefined],
  ["dispatch -m -- --json", true, undefined],
  ["dispatch -m -- -- codex", false, ["codex"]],
])("`anu %s` asks for JSON: %s, and passes on %j", (line, json, passedOn) => {
  expect(asksForJson(program, line.split(" "))).toBe(json);
  expect(wordsAfterDashes(program, line.split(" "))).toEqual(passedOn);
});
