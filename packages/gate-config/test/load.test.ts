import { expect, test } from "vitest";
import { defaultConfig, loadConfig, parseConfig } from "../src/index.ts";

test("an empty object, and no file at all, mean the defaults", () => {
  expect(parseConfig("{}").hook).toEqual({ mode: "shadow", rules: {}, custom_rules: [] });
  expect(loadConfig(undefined)).toEqual(defaultConfig());
});

test("a loaded configuration loads again as itself", () => {
  expect(parseConfig(JSON.stringify(defaultConfig()))).toEqual(defaultConfig());
});

test.each([
  [{ hooks: {} }, 'the top level has the unknown key "hooks"; did you mean "hook"?'],
  [
    { hook: { mode: "block" } },
    'hook.mode is "block"; use "off" or "shadow" or "warn" or "enforce"',
  ],
  [
    { hook: { rules: { wipe: {} } } },
    'hook.rules has the unknown key "wipe"; did you mean "WIPE"?',
  ],
  [
    { hook: { custom_rules: [{ id: "WIPE", program: "rm", reason: "No." }] } },
    'hook.custom_rules[0].id is "WIPE", which another rule has; choose a new id',
  ],
  [
    { hook: { custom_rules: [{ id: "X", reason: "No." }] } },
    'hook.custom_rules[0] names nothing to match; give it "program" or "paths"',
  ],
])("explains what is wrong with %j", (config, message) => {
  expect(() => parseConfig(JSON.stringify(config))).toThrow(`gate-config.json: ${message}`);
});
