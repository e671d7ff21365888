import { binaryPath, type Files, makeRepository } from "@anu/test-kit";
import { againstNode, BARE_NODE, type Benchmark, type Timed, timeInterleaved } from "./timing.ts";

const DOES_NOTHING = "#!/bin/sh\n";

/** A workspace whose tools return at once, so that all the time is the preflight's own. */
function makeWorkspace(packages: number, filesInEach: number): string {
  const files: Files = {
    ".gitignore": "node_modules\n",
    "package.json": JSON.stringify({ workspaces: ["packages/*"] }),
    "node_modules/.bin/tsc": DOES_NOTHING,
    "node_modules/.bin/vitest": DOES_NOTHING,
  };
  for (let each = 0; each < packages; each++) {
    files[`packages/p${each}/package.json`] = JSON.stringify({ scripts: { test: "vitest run" } });
    files[`packages/p${each}/tsconfig.json`] = "{}";
    for (let file = 0; file < filesInEach; file++) {
      files[`packages/p${each}/src/f${file}.ts`] = `export const value = ${file};\n`;
    }
  }
  const { root, write } = makeRepository(files);
  write({ "packages/p0/src/f0.ts": "export const value = -1;\n" });
  return root;
}

function anu(cwd: string, ...args: string[]): Timed {
  return { args: [binaryPath("anu"), ...args], cwd };
}

/** The preflight's own time on a small and a large workspace. */
export const benchmark: Benchmark = async () => {
  const small = makeWorkspace(1, 100);
  const large = makeWorkspace(20, 1000);
  const cases = {
    "Preflight's own time: 2 runners, 100 files": anu(small, "preflight"),
    "The same with --affected-only": anu(small, "preflight", "--affected-only"),
    "The same as anu check": anu(small, "check"),
    "Preflight's own time: 40 runners, 20,000 files": anu(large, "preflight"),
    "The large tree with --affected-only": anu(large, "preflight", "--affected-only"),
  };
  const time = timeInterleaved<string>({ node: BARE_NODE, ...cases }, 5);
  return Object.keys(cases).map((what) => againstNode(what, time(what), time("node")));
};
