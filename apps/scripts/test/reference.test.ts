import { readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "@anu/test-kit";
import { expect, test } from "vitest";
import { generatedFiles } from "../src/reference/files.ts";

test("the generated references are current; `npm run docs` renews them", async () => {
  for (const [path, text] of Object.entries(await generatedFiles())) {
    expect(readFileSync(join(REPOSITORY_ROOT, path), "utf8"), path).toBe(text);
  }
});
