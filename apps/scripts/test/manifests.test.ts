import { expect, test } from "vitest";
import { allManifests, manifestIn } from "../src/manifests.ts";

const manifests = allManifests();
const layers = new Map(manifests.map(({ name, anu }) => [name, anu.layer]));

// Biome sees to it that a package imports only what its manifest declares.
test.each(manifests)("$name depends only on lower layers", (manifest) => {
  const used = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  const notLower = used.filter((name) => layers.get(name) >= manifest.anu.layer);
  expect(notLower).toEqual([]);
});

test("an install from a git URL brings what the CLI's own package does", () => {
  const [root, cli] = [manifestIn(), manifestIn("apps/cli")];
  const binaries = Object.entries(cli.bin).map(([name, path]) => [name, `apps/cli/${path}`]);
  expect([root.bin, root.dependencies]).toEqual([Object.fromEntries(binaries), cli.dependencies]);
});
