import { expect, test } from "vitest";
import { oneLine, table } from "../src/index.ts";

test("other people's text cannot steer the terminal", () => {
  expect(oneLine("a\u001b[2J\r\nb\u202e\u0007c")).toBe("a b c");
});

test("a table lines up wide letters", () => {
  const rows = [
    ["작업", "1"],
    ["a", "2"],
  ];
  expect(table(["ID", "N"], rows)).toBe("ID    N\n작업  1\na     2");
});
