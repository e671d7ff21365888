import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY_ROOT } from "@anu/test-kit";
import { expect, test } from "vitest";

const manifests = ["packages", "apps"].flatMap((group) =>
  readdirSync(join(REPOSITORY_ROOT, group)).map((name) =>
    JSON.parse(readFileSync(join(REPOSITORY_ROOT, group, name, "package.json"), "utf8")),
  ),
);
const layers = new Map(manifests.map(({ name, anu }) => [name, anu.layer]));

// Biome sees to it that a package imports only what its manifest declares.
test.each(manifests)("$name depends only on lower layers", (manifest) => {
  const used = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  const notLower = used.filter((name) => layers.get(name) >= manifest.anu.layer);
  expect(notLower).toEqual([]);
});
