import { expect, onTestFinished, test, vi } from "vitest";
import { withProgress } from "../src/index.ts";

test("quick work leaves nothing on the terminal", async () => {
  const { isTTY } = process.stderr;
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    process.stderr.isTTY = isTTY;
    write.mockRestore();
  });
  process.stderr.isTTY = true;
  await withProgress("Reading", async (update) => update("Reading file 1 of 1"));
  expect(write).not.toHaveBeenCalled();
});
