import { readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { makeFolder, writeFiles } from "@anu/test-kit";
import { beforeEach, expect, test, vi } from "vitest";
import { loadBundle } from "../src/code-cache.ts";

const readOnly = vi.hoisted(() => new Set<string>());
// Permissions do not bind root, which CI runs as.
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  function accessSync(path, mode) {
    if (readOnly.has(path)) throw new Error("EACCES");
    fs.accessSync(path, mode);
  }
  return { ...fs, accessSync };
});

const NODE = `${process.version}.${process.arch}`;
let userCache: string;
beforeEach(() => {
  userCache = makeFolder();
  vi.stubEnv("XDG_CACHE_HOME", userCache);
});

const install = (files = {}) =>
  makeFolder({ "main.cjs": "(function(module){module.exports=42})", ...files });

function run(folder, build, use = "hook") {
  const bundle = loadBundle(folder, { use, build }, createRequire(import.meta.url));
  expect(bundle.exports).toBe(42);
  bundle.saveCache();
}

const cachesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".cache"))
    .sort();

function age(file, days) {
  const time = new Date(Date.now() - days * 86_400_000);
  utimesSync(file, time, time);
}

test("a new build removes the caches of the one before, and keeps those of its other uses", () => {
  const folder = install({ "f0aa662d.v20.20.2.x64.cache": "" });
  run(folder, "one", "status");
  run(folder, "two", "check");
  run(folder, "two", "hook");
  expect(cachesIn(folder)).toEqual([`check.two.${NODE}.cache`, `hook.two.${NODE}.cache`]);
});

test("another Node's cache stays until it is a month old", () => {
  const folder = install({ "hook.one.v1.0.0.x64.cache": "", "hook.one.v2.0.0.x64.cache": "" });
  age(join(folder, "hook.one.v1.0.0.x64.cache"), 31);
  age(join(folder, "hook.one.v2.0.0.x64.cache"), 29);
  run(folder, "one");
  expect(cachesIn(folder)).toEqual(["hook.one.v2.0.0.x64.cache", `hook.one.${NODE}.cache`]);
});

test("read-only installations share the user's cache without evicting each other", () => {
  const [first, second] = [install(), install()];
  readOnly.add(first).add(second);
  run(first, "one");
  run(second, "two");
  const files = () => cachesIn(userCache).map((name) => statSync(join(userCache, name)).ino);
  const before = files();
  run(first, "one");
  run(second, "two");
  expect(before).toHaveLength(2);
  expect(files()).toEqual(before);

  run(first, "three");
  const builds = cachesIn(userCache).map((name) => /hook\.(\w+)/.exec(name)?.[1]);
  expect(builds.sort()).toEqual(["three", "two"]);
});

test("what a removed installation left in the user's cache goes, and nothing else", () => {
  const old = ["anu/code-gone/hook.a.cache", "anu/a.cache", "anu/notes.txt", "other/a.cache"];
  writeFiles(userCache, Object.fromEntries(old.map((name) => [name, ""])));
  for (const name of old) age(join(userCache, name), 31);
  run(install(), "one");
  expect(readdirSync(join(userCache, "anu"))).toEqual(["notes.txt"]);
  expect(cachesIn(userCache)).toEqual(["other/a.cache"]);
});

test("a damaged cache is replaced", () => {
  const folder = install({ "main.cjs": "(function(module){module.exports=40+2})" });
  const file = join(folder, `hook.one.${NODE}.cache`);
  writeFileSync(file, "damaged");
  run(folder, "one");
  expect(statSync(file).size).toBeGreaterThan(100);
});
