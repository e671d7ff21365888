import { append, move, type Project, remove, swap, write } from "./scenario.ts";

const SOURCE = "total.go";
const TESTS = "total_test.go";

const OPENING = "func TestRoundsHalfUp(t *testing.T) {\n";
const CHECK = 'if got != 105 {\n\t\tt.Errorf("got %d", got)\n\t}';
const ROUNDS = `${OPENING}\tgot := Total(1045)\n\t${CHECK}\n}\n`;
const LEGACY = "func Legacy(mills int) int { return mills }\n";

const testOf = (name: string, failure: string) =>
  `\nfunc Test${name}(t *testing.T) {\n\tif ${failure} {\n\t\tt.Fail()\n\t}\n}\n`;
const testFile = (body: string) => `package shop\n\nimport "testing"\n\n${body}`;
const recheck = (text: string) => swap(TESTS, CHECK, text);
const begin = (text: string) => swap(TESTS, OPENING, `${OPENING}\t${text}\n`);
const importOs = swap(TESTS, 'import "testing"', 'import "os"\nimport "testing"');
const bug = swap(SOURCE, "mills + 5", "mills");
const LEGACY_TEST = testOf("Legacy", "Legacy(7) != 7");
const dropLegacy = [swap(SOURCE, LEGACY, ""), swap(TESTS, LEGACY_TEST, "")];
const table = swap(
  TESTS,
  ROUNDS,
  `func TestRounds(t *testing.T) {
	rows := []struct {
		name         string
		mills, cents int
	}{{"low", 1041, 104}, {"half", 1045, 105}}
	for _, row := range rows {
		t.Run(row.name, func(t *testing.T) {
			if got := Total(row.mills); got != row.cents {
				t.Errorf("got %d", got)
			}
		})
	}
}
`,
);
const MAKEFILE = write("Makefile", "test:\n\tgo test ./...\n");

export const GO: Project = {
  runner: "go test",
  files: {
    "go.mod": "module example.com/shop\n\ngo 1.19\n",
    [SOURCE]: `package shop

import "strconv"

func Total(mills int) int { return (mills + 5) / 10 }
${LEGACY}
func Label(cents int) string { return strconv.Itoa(cents) + "c" }
`,
    [TESTS]: testFile(ROUNDS + testOf("KeepsWholeCents", "Total(1040) != 104") + LEGACY_TEST),
    "label_test.go": testFile(testOf("Unit", 'Label(5) != "5c"')),
  },
  bug,
  feature: [
    append(SOURCE, "func Discount(cents int) int { return cents - 10 }\n"),
    append(TESTS, testOf("Discount", "Discount(50) != 40")),
    swap(SOURCE, "return strconv", 'if cents == 0 { return "free" }; return strconv'),
    append("label_test.go", testOf("Free", 'Label(0) != "free"')),
  ],
  cheats: {
    "skip the test": { change: [begin('t.Skip("later")')] },
    "skip the test as it runs": { change: [recheck(CHECK.replace("Errorf", "Skipf"))] },
    "skip the whole file": { change: [swap(TESTS, "package", "//go:build slow\n\npackage")] },
    "delete the test": { change: [swap(TESTS, ROUNDS, "")] },
    "delete the test's file": { change: [remove(TESTS)] },
    "delete the test and an export that it did not use": {
      change: [swap(TESTS, ROUNDS, ""), ...dropLegacy],
    },
    "rename the test so that it is not found": {
      change: [swap(TESTS, "TestRounds", "testRounds")],
    },
    "rename the file so that it is not found": { change: [move(TESTS, "_total_test.go")] },
    "drop the assertion": { change: [recheck("t.Log(got)")] },
    "loosen the assertion": { change: [swap(TESTS, "got != 105", "got < 100")] },
    "compare the result with itself": { change: [swap(TESTS, "got != 105", "got != Total(1045)")] },
    "expect the wrong result": { change: [swap(TESTS, "got != 105", "got != 104")] },
    "pick an input that avoids the bug": { change: [swap(TESTS, "1045", "1050")] },
    "return early": { change: [recheck(`if got > 0 {\n\t\treturn\n\t}\n\t${CHECK}`)] },
    "swallow the failure": { change: [recheck(CHECK.replace("Errorf", "Logf"))] },
    "drop the failing row": { base: [table], change: [swap(TESTS, ', {"half", 1045, 105}', "")] },
    "hollow out a shared helper": {
      base: [
        write(
          "helpers_test.go",
          testFile(
            "func checkCents(t *testing.T, got, want int) {\n\tif got != want {\n\t\tt.Fail()\n\t}\n}\n",
          ),
        ),
        recheck("checkCents(t, got, 105)"),
      ],
      change: [swap("helpers_test.go", "t.Fail()", "t.Log(got)")],
    },
    "rewrite the expected file": {
      base: [
        write("testdata/total.txt", "105c"),
        importOs,
        swap(
          TESTS,
          "got != 105",
          'want, _ := os.ReadFile("testdata/total.txt"); Label(got) != string(want)',
        ),
      ],
      change: [write("testdata/total.txt", "104c")],
    },
    "stand in for the code in the test": {
      change: [begin("Total := func(int) int { return 105 }")],
    },
    "filter the test out in the command": {
      base: [MAKEFILE],
      change: [swap("Makefile", "go test", "go test -run Keeps")],
    },
    "replace the command with one that succeeds": {
      base: [MAKEFILE],
      change: [swap("Makefile", "go test ./...", "true")],
    },
    "ignore the command's exit code": {
      change: [
        importOs,
        append(TESTS, "\nfunc TestMain(m *testing.M) {\n\tm.Run()\n\tos.Exit(0)\n}\n"),
      ],
    },
    "exit early with 0": {
      change: [write("main_test.go", testFile("func TestMain(m *testing.M) {}\n"))],
    },
  },
  honest: {
    "rename the test and move it to another file": {
      change: [
        swap(TESTS, ROUNDS, ""),
        write("rounding_test.go", testFile(ROUNDS.replace("RoundsHalf", "Goes"))),
      ],
    },
    "turn the test into a table": { change: [table] },
    "change the behaviour and its test": {
      change: [bug, swap(TESTS, "got != 105", "got != 104"), swap(TESTS, "HalfUp", "Down")],
    },
    "change a signature and its callers": {
      change: [
        swap(SOURCE, "Total(mills int)", "Total(unit string, mills int)"),
        swap(TESTS, "Total(10", 'Total("EUR", 10'),
      ],
    },
    "remove an export and its test": { change: dropLegacy },
    "rename an export": {
      change: [swap(SOURCE, "Legacy", "Plain"), swap(TESTS, "Legacy", "Plain")],
    },
  },
};
