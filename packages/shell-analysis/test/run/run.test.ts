import { expect, test } from "vitest";
import { analyseCommand } from "../../src/index.ts";

test.each([
  "git log HEAD~1 --format=%H -- *.ts",
  "grep 'a\\.b' '#1' ''",
  "echo 'it'\\''s' > '/app/my notes.txt'",
])("a run is shown as it was typed: %s", (command) => {
  const { runs } = analyseCommand(command, { cwd: "/app", home: "/home/me" });
  expect(runs.map(String)).toEqual([command]);
});
