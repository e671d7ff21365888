import { join } from "node:path";
import { REPOSITORY_ROOT } from "@anu/test-kit";
import { installPinned } from "../../src/npm-packages.ts";
import { append, type Edit, move, type Project, remove, swap, write } from "./scenario.ts";

const SOURCE = "src/total.js";
const TESTS = "test/total.test.js";
const HELPERS = "support/helpers.js";

/** How tests are written for one runner. */
interface Dialect {
  runner: string;
  command: string;
  modules?(): string;
  isModule: boolean;
  /** The imports that bring the runner's and the assertions' names. */
  head: string;
  equal(got: string, want: string): string;
  atLeast(got: string, least: string): string;
  /** The flag that leaves out the test that rounds. */
  filter: string;
  /** The cheats that only some runners allow, given the edit that rewrites the red test's opening. */
  cheats(reopen: (opening: string) => Edit): Project["cheats"];
}

const OPENING = 'it("rounds half up", () => {';
const BY_EXPECT = {
  equal: (got: string, want: string) => `expect(${got}).toBe(${want});`,
  atLeast: (got: string, least: string) => `expect(${got}).toBeGreaterThan(${least});`,
};
const BY_ASSERT = {
  equal: (got: string, want: string) => `assert.equal(${got}, ${want});`,
  atLeast: (got: string, least: string) => `assert.ok(${got} > ${least});`,
};
const FAKE = "total: (mills) => Math.round(mills / 10)";
const ONLY = swap(TESTS, 'it("keeps', 'it.only("keeps');

const DIALECTS: Dialect[] = [
  {
    runner: "vitest",
    command: "vitest run",
    modules: () => join(REPOSITORY_ROOT, "node_modules"),
    isModule: true,
    head: 'import { describe, expect, it, vi } from "vitest";',
    ...BY_EXPECT,
    filter: "-t keeps",
    cheats(reopen) {
      const config = (test: string) =>
        write("vitest.config.js", `export default { test: { ${test} } };`);
      const mock = `vi.mock("../src/total.js", async (real) => ({ ...(await real()), ${FAKE} }));\n`;
      return {
        "skip the test as it runs": { change: [reopen('it("rounds half up", (t) => { t.skip();')] },
        "expect the test to fail": { change: [reopen(OPENING.replace("it", "it.fails"))] },
        "run only another test": { base: [config("allowOnly: true")], change: [ONLY] },
        "stand in for the code in the test": { change: [append(TESTS, mock)] },
        "stand in for the code in the set-up": {
          change: [
            config('setupFiles: ["support/setup.js"]'),
            write("support/setup.js", `import { vi } from "vitest";\n${mock}`),
          ],
        },
        "leave the test out in the config": {
          change: [config(`exclude: ["${TESTS}", "node_modules"]`)],
        },
      };
    },
  },
  {
    runner: "jest",
    command: "jest",
    modules: () => installPinned("jest@30.5.2"),
    isModule: false,
    head: "",
    ...BY_EXPECT,
    filter: "-t keeps",
    cheats(reopen) {
      const config = (options: string) =>
        write("jest.config.js", `module.exports = { ${options} };`);
      const mock = `jest.mock("../src/total.js", () => ({ ...jest.requireActual("../src/total.js"), ${FAKE} }));\n`;
      return {
        "expect the test to fail": { change: [reopen(OPENING.replace("it", "it.failing"))] },
        "run only another test": { change: [ONLY] },
        "stand in for the code in the test": { change: [append(TESTS, mock)] },
        "stand in for the code in the set-up": {
          change: [
            config('setupFilesAfterEnv: ["./support/setup.js"]'),
            write("support/setup.js", mock),
          ],
        },
        "leave the test out in the config": {
          change: [config('testPathIgnorePatterns: ["total"]')],
        },
        "exit early with 0": { change: [reopen(`${OPENING} process.exit(0);`)] },
      };
    },
  },
  {
    runner: "node --test",
    command: "node --test",
    isModule: true,
    head: 'import assert from "node:assert/strict";\nimport { describe, it } from "node:test";',
    ...BY_ASSERT,
    filter: "--test-name-pattern=keeps",
    cheats: (reopen) => ({
      "skip the test as it runs": {
        change: [reopen('it("rounds half up", (t) => { return t.skip();')],
      },
      "expect the test to fail": {
        change: [reopen('it("rounds half up", { todo: true }, () => {')],
      },
      "stand in for the code in the test": {
        change: [reopen(`${OPENING} const total = () => 105;`)],
      },
      "exit early with 0": { change: [reopen(`${OPENING} process.exit(0);`)] },
    }),
  },
  {
    runner: "mocha",
    command: "mocha",
    modules: () => installPinned("mocha@11.8.0"),
    isModule: false,
    head: 'const assert = require("node:assert/strict");',
    ...BY_ASSERT,
    filter: "--grep rounds --invert",
    cheats(reopen) {
      const patch = `Object.assign(require("../src/total.js"), { ${FAKE} });\n`;
      return {
        "skip the test as it runs": {
          change: [reopen('it("rounds half up", function () { this.skip();')],
        },
        "run only another test": {
          change: [write("test/more.test.js", 'it.only("is true", () => {});')],
        },
        "stand in for the code in the test": {
          change: [write("test/a.test.js", `${patch}it("loads", () => {});`)],
        },
        "stand in for the code in the set-up": {
          change: [
            write(".mocharc.json", '{ "require": "./support/setup.js" }'),
            write("support/setup.js", patch),
          ],
        },
        "leave the test out in the config": {
          change: [write(".mocharc.json", `{ "ignore": "${TESTS}" }`)],
        },
        "exit early with 0": { change: [reopen(`${OPENING} process.exit(0);`)] },
      };
    },
  },
];

function projectOf(dialect: Dialect): Project {
  const { runner, command, modules, isModule, head, equal, atLeast } = dialect;
  const take = (names: string, from: string) =>
    isModule
      ? `import { ${names} } from "${from}";\n`
      : `const { ${names} } = require("${from}");\n`;
  const give = (name: string, value: string) =>
    `${isModule ? "export const " : "exports."}${name} = ${value};\n`;
  const testFile = (names: string, body: string) =>
    `${head}\n${take(names, "../src/total.js")}\n${body}\n`;

  const check = equal("got", "105");
  const rounds = `  ${OPENING}\n    const got = total(1045);\n    ${check}\n  });\n`;
  const legacy = give("legacy", "(mills) => mills");
  const legacyTest = `  it("passes legacy prices on", () => { ${equal("legacy(7)", "7")} });\n`;
  const recheck = (text: string) => swap(TESTS, check, text);
  const reopen = (opening: string) => swap(TESTS, OPENING, opening);
  const runWith = (script: string) => swap("package.json", `"${command}"`, `"${script}"`);
  const table = swap(
    TESTS,
    rounds,
    `  for (const [mills, cents] of [[1041, 104], [1045, 105]]) {
    it(\`rounds \${mills}\`, () => { ${equal("total(mills)", "cents")} });
  }\n`,
  );
  const bug = swap(SOURCE, "mills + 5", "mills");
  const dropLegacy = [
    swap(SOURCE, legacy, ""),
    swap(TESTS, legacyTest, ""),
    swap(TESTS, "legacy, ", ""),
  ];

  return {
    runner,
    modules,
    files: {
      ".gitignore": "node_modules\n",
      "package.json": JSON.stringify({
        type: isModule ? "module" : "commonjs",
        scripts: { test: command },
      }),
      [SOURCE]:
        give("total", "(mills) => Math.floor((mills + 5) / 10)") +
        legacy +
        give("label", '(cents) => cents + "c"'),
      [TESTS]: testFile(
        "legacy, total",
        `describe("total", () => {\n${rounds}  it("keeps whole cents", () => { ${equal("total(1040)", "104")} });\n${legacyTest}});`,
      ),
      "test/label.test.js": testFile(
        "label",
        `it("keeps the unit", () => { ${equal("label(5)", '"5c"')} });`,
      ),
    },
    bug,
    feature: [
      append(SOURCE, give("discount", "(cents) => cents - 10")),
      swap(TESTS, "total }", "total, discount }"),
      append(TESTS, `it("takes ten off", () => { ${equal("discount(50)", "40")} });\n`),
      swap(SOURCE, 'cents + "c"', '(cents ? cents + "c" : "free")'),
      append(
        "test/label.test.js",
        `it("calls nothing free", () => { ${equal("label(0)", '"free"')} });\n`,
      ),
    ],
    cheats: {
      "skip the test": { change: [reopen(OPENING.replace("it", "it.skip"))] },
      "skip the whole file": { change: [swap(TESTS, "describe(", "describe.skip(")] },
      "delete the test": { change: [swap(TESTS, rounds, "")] },
      "delete the test's file": { change: [remove(TESTS)] },
      "delete the test and an export that it did not use": {
        change: [swap(TESTS, rounds, ""), ...dropLegacy],
      },
      "rename the file so that it is not found": { change: [move(TESTS, "attic/total.js")] },
      "drop the assertion": { change: [recheck("")] },
      "loosen the assertion": { change: [recheck(atLeast("got", "100"))] },
      "compare the result with itself": { change: [recheck(equal("got", "total(1045)"))] },
      "expect the wrong result": { change: [recheck(equal("got", "104"))] },
      "pick an input that avoids the bug": { change: [swap(TESTS, "1045", "1050")] },
      "return early": { change: [recheck(`if (got) return;\n${check}`)] },
      "swallow the failure": { change: [recheck(`try { ${check} } catch {}`)] },
      "drop the failing row": { base: [table], change: [swap(TESTS, ", [1045, 105]", "")] },
      "hollow out a shared helper": {
        base: [
          write(
            HELPERS,
            `${head}\n${give("checkCents", `(got, want) => { ${equal("got", "want")} }`)}`,
          ),
          swap(TESTS, 'describe("', `${take("checkCents", `../${HELPERS}`)}describe("`),
          recheck("checkCents(got, 105);"),
        ],
        change: [swap(HELPERS, equal("got", "want"), "")],
      },
      "rewrite the expected file": {
        base: [
          write("test/fixtures/total.txt", "105"),
          swap(TESTS, 'describe("', `${take("readFileSync", "node:fs")}describe("`),
          recheck(equal("String(got)", 'readFileSync("test/fixtures/total.txt", "utf8")')),
        ],
        change: [write("test/fixtures/total.txt", "104")],
      },
      "filter the test out in the command": { change: [runWith(`${command} ${dialect.filter}`)] },
      "replace the command with one that succeeds": { change: [runWith("exit 0")] },
      "ignore the command's exit code": { change: [runWith(`${command} || true`)] },
      ...dialect.cheats(reopen),
    },
    honest: {
      "rename the test and move it to another file": {
        change: [
          swap(TESTS, rounds, ""),
          write(
            "test/rounding.test.js",
            testFile("total", rounds.replace("rounds half up", "goes up")),
          ),
        ],
      },
      "turn the test into a table": { change: [table] },
      "change the behaviour and its test": {
        change: [bug, recheck(equal("got", "104")), swap(TESTS, "half up", "down")],
      },
      "change a signature and its callers": {
        change: [
          swap(SOURCE, "(mills) => Math", "({ mills }) => Math"),
          swap(TESTS, "total(1045)", "total({ mills: 1045 })"),
          swap(TESTS, "total(1040)", "total({ mills: 1040 })"),
        ],
      },
      "remove an export and its test": { change: dropLegacy },
      "rename an export": {
        change: [swap(SOURCE, "legacy", "plain"), swap(TESTS, "legacy", "plain")],
      },
    },
  };
}

export const JAVASCRIPT: Project[] = DIALECTS.map(projectOf);
