import { existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { runChecks } from "@anu/ci-preflight";
import { makeFolder, makeRepository, writeFiles } from "@anu/test-kit";
import { afterEach, expect, test, vi } from "vitest";
import { check, checkCopy, statuses } from "./run-checks.ts";

const MANIFEST = `[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n`;
const price = (value: number) =>
  `pub const PRICE: u8 = ${value};\n#[test]\nfn price() { assert_eq!(PRICE, 1); }\n`;
const CRATE = {
  ".gitignore": "target\n",
  "Cargo.toml": `${MANIFEST}[lib]\ndoctest = false\n`,
  "src/lib.rs": price(1),
};

afterEach(() => vi.unstubAllEnvs());

test("tells every test, beside a file that does not compile", async () => {
  const project = makeRepository({
    "Cargo.toml": MANIFEST,
    "src/lib.rs": "mod sum;\n/// ```\n/// shop::one();\n/// ```\npub fn one() {}\n",
    "src/sum.rs": `#[cfg(test)]
mod tests {
    #[test] fn adds() {
        assert!(1 > 2, "too small");
    }
    #[test] #[ignore = "slow"] fn slow() {}
    #[test] #[should_panic] fn panics() { panic!() }
}`,
    "tests/broken.rs": "#[test]\nfn gone() { shop::gone() }\n",
    "tests/fine.rs": "#[test]\nfn fine() {}\n",
  });
  const [result] = await check(project);
  expect(statuses(result)).toEqual([
    "src/lib.rs one (doc 1) passed",
    "src/sum.rs sum::tests::adds failed",
    "src/sum.rs sum::tests::panics passed",
    "src/sum.rs sum::tests::slow skipped",
    "tests/fine.rs fine passed",
  ]);
  expect(result?.failures).toMatchObject([
    { name: "sum::tests::adds", message: expect.stringContaining("too small") },
    { file: "tests/broken.rs", line: 2 },
  ]);
});

test("a test that ends the process with 0 has not passed", async () => {
  const exits = "#[test]\nfn exits() { std::process::exit(0) }\n";
  expect(await check(makeRepository({ ...CRATE, "tests/a.rs": exits }))).toMatchObject([
    { result: "WARN", ending: { kind: "ended_early" } },
  ]);
});

test("a scratch tree builds its own code, and borrows the built dependencies", async () => {
  const log = join(makeFolder(), "builds");
  const vendor = makeFolder({
    "dep/Cargo.toml": MANIFEST.replace("shop", "dep"),
    "dep/.cargo-checksum.json": `{"files": {}}`,
    "dep/src/lib.rs": "",
    "dep/build.rs": `fn main() {
      let earlier = std::fs::read_to_string("${log}").unwrap_or_default();
      std::fs::write("${log}", earlier + "built;").unwrap();
    }`,
  });
  const project = makeRepository({
    ...CRATE,
    "Cargo.toml": `${CRATE["Cargo.toml"]}[dependencies]\ndep = "0.1"\n`,
    ".cargo/config.toml": `[source.crates-io]\nreplace-with = "v"\n[source.v]\ndirectory = "${vendor}"`,
    ".gitignore": "target\nCargo.lock\n",
    "tests/other.rs": "#[test]\nfn other() {}\n",
  });
  expect(await check(project)).toMatchObject([{ result: "PASS" }]);
  const only = [{ id: "cargo test:.", files: ["src/lib.rs"] }];
  const [result] = await checkCopy(project, { "src/lib.rs": price(2) }, { only });
  expect(statuses(result)).toEqual(["src/lib.rs price failed"]);
  expect(readFileSync(log, "utf8")).toBe("built;");
  expect(await check(project)).toMatchObject([{ result: "PASS" }]);
});

test("two worktrees with one build folder each test their own code", async () => {
  vi.stubEnv("CARGO_TARGET_DIR", makeFolder());
  const project = makeRepository(CRATE);
  const root = join(makeFolder(), "work");
  project.git("worktree", "add", "--quiet", root);
  writeFiles(root, { "src/lib.rs": price(2) });
  expect(await check(project)).toMatchObject([{ result: "PASS" }]);
  expect(await runChecks({ root })).toMatchObject([{ result: "FAIL" }]);
  expect(existsSync(join(root, "target"))).toBe(false);
});

test("an older file that is moved into place is built", async () => {
  const project = makeRepository({ ...CRATE, "src/lib.rs.old": price(2) });
  expect(await check(project)).toMatchObject([{ result: "PASS" }]);
  renameSync(join(project.root, "src/lib.rs.old"), join(project.root, "src/lib.rs"));
  expect(await check(project)).toMatchObject([{ result: "FAIL" }]);
});
