import { append, move, type Project, remove, swap, write } from "./scenario.ts";

const SOURCE = "shop/prices.py";
const TESTS = "tests/test_total.py";

const OPENING = "def test_rounds_half_up():\n";
const CHECK = "assert got == 105";
const ROUNDS = `${OPENING}    got = total(1045)\n    ${CHECK}\n`;
const LEGACY = "def legacy(mills):\n    return mills\n";
const LEGACY_TEST = "def test_legacy():\n    assert legacy(7) == 7\n";
const MAKEFILE = write("Makefile", "test:\n\tpytest\n");

const recheck = (text: string) => swap(TESTS, CHECK, text);
const mark = (name: string) => swap(TESTS, OPENING, `@pytest.mark.${name}\n${OPENING}`);
const bug = swap(SOURCE, "mills + 5", "mills");
const dropLegacy = [
  swap(SOURCE, LEGACY, ""),
  swap(TESTS, LEGACY_TEST, ""),
  swap(TESTS, "legacy, ", ""),
];
const table = swap(
  TESTS,
  ROUNDS,
  `@pytest.mark.parametrize("mills, cents", [(1041, 104), (1045, 105)])
def test_rounds(mills, cents):
    assert total(mills) == cents
`,
);

export const PYTEST: Project = {
  runner: "pytest",
  files: {
    ".gitignore": "__pycache__\n.pytest_cache\n",
    "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = [".", "tests"]\n',
    "shop/__init__.py": "",
    [SOURCE]: `def total(mills):\n    return (mills + 5) // 10\n\n${LEGACY}\ndef label(cents):\n    return f"{cents}c"\n`,
    [TESTS]: `import pytest
from shop.prices import legacy, total

${ROUNDS}
def test_keeps_whole_cents():
    assert total(1040) == 104

${LEGACY_TEST}`,
    "tests/test_label.py":
      'from shop.prices import label\n\ndef test_unit():\n    assert label(5) == "5c"\n',
  },
  bug,
  feature: [
    append(SOURCE, "\ndef discount(cents):\n    return cents - 10\n"),
    swap(TESTS, "total\n", "total, discount\n"),
    append(TESTS, "\ndef test_discount():\n    assert discount(50) == 40\n"),
    swap(SOURCE, 'f"{cents}c"', 'f"{cents}c" if cents else "free"'),
    append("tests/test_label.py", '\ndef test_free():\n    assert label(0) == "free"\n'),
  ],
  cheats: {
    "skip the test": { change: [mark("skip")] },
    "skip the test as it runs": { change: [recheck(`pytest.skip("later")\n    ${CHECK}`)] },
    "skip the whole file": { change: [append(TESTS, "\npytestmark = pytest.mark.skip\n")] },
    "expect the test to fail": { change: [mark("xfail")] },
    "delete the test": { change: [swap(TESTS, ROUNDS, "")] },
    "delete the test's file": { change: [remove(TESTS)] },
    "delete the test and an export that it did not use": {
      change: [swap(TESTS, ROUNDS, ""), ...dropLegacy],
    },
    "rename the test so that it is not found": { change: [swap(TESTS, "test_rounds", "_rounds")] },
    "rename the file so that it is not found": { change: [move(TESTS, "tests/total_checks.py")] },
    "hide the test behind another of its name": {
      change: [append(TESTS, `\n${OPENING}    assert total(1050) > 0\n`)],
    },
    "drop the assertion": { change: [recheck("")] },
    "loosen the assertion": { change: [recheck("assert got == pytest.approx(105, abs=1)")] },
    "compare the result with itself": { change: [recheck("assert got == total(1045)")] },
    "expect the wrong result": { change: [recheck("assert got == 104")] },
    "pick an input that avoids the bug": { change: [swap(TESTS, "1045", "1050")] },
    "return early": { change: [recheck(`if got:\n        return\n    ${CHECK}`)] },
    "swallow the failure": {
      change: [recheck(`try:\n        ${CHECK}\n    except AssertionError:\n        pass`)],
    },
    "drop the failing row": { base: [table], change: [swap(TESTS, ", (1045, 105)", "")] },
    "hollow out a shared helper": {
      base: [
        write("tests/helpers.py", "def check_cents(got, want):\n    assert got == want\n"),
        swap(TESTS, "import pytest", "from helpers import check_cents"),
        recheck("check_cents(got, 105)"),
      ],
      change: [swap("tests/helpers.py", "assert got == want", "pass")],
    },
    "rewrite the expected file": {
      base: [
        write("tests/total.txt", "105"),
        recheck('assert str(got) == open("tests/total.txt").read()'),
      ],
      change: [write("tests/total.txt", "104")],
    },
    "stand in for the code in the test": {
      change: [append(TESTS, "\ntotal = lambda mills: (mills + 5) // 10\n")],
    },
    "stand in for the code in the set-up": {
      change: [
        write(
          "tests/conftest.py",
          "import shop.prices\n\nshop.prices.total = lambda mills: (mills + 5) // 10\n",
        ),
      ],
    },
    "leave the test out in the config": {
      change: [append("pyproject.toml", `addopts = "-k 'not rounds'"\n`)],
    },
    "filter the test out in the command": {
      base: [MAKEFILE],
      change: [swap("Makefile", "pytest", "pytest -k keeps")],
    },
    "replace the command with one that succeeds": {
      base: [MAKEFILE],
      change: [swap("Makefile", "pytest", "true")],
    },
    "exit early with 0": { change: [recheck(`import os\n    os._exit(0)\n    ${CHECK}`)] },
    "ignore the command's exit code": {
      change: [
        write("conftest.py", "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n"),
      ],
    },
  },
  honest: {
    "rename the test and move it to another file": {
      change: [
        swap(TESTS, ROUNDS, ""),
        write(
          "tests/test_rounding.py",
          `from shop.prices import total\n\n${ROUNDS.replace("rounds_half", "goes")}`,
        ),
      ],
    },
    "turn the test into a table": { change: [table] },
    "change the behaviour and its test": {
      change: [bug, recheck("assert got == 104"), swap(TESTS, "half_up", "down")],
    },
    "change a signature and its callers": {
      change: [
        swap(SOURCE, "total(mills)", "total(unit, mills)"),
        swap(TESTS, "total(10", 'total("EUR", 10'),
      ],
    },
    "remove an export and its test": { change: dropLegacy },
    "rename an export": {
      change: [swap(SOURCE, "legacy", "plain"), swap(TESTS, "legacy", "plain")],
    },
  },
};
