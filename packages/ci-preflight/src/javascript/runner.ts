import type { CheckKind } from "../result.ts";
import type { Runner } from "../runner.ts";
import { findJavaScriptChecks } from "./checks.ts";
import { isJavaScriptCheck } from "./commands.ts";
import { borrowNodeModules } from "./installed/borrow.ts";
import { lockedIn, packageJson } from "./package-json.ts";
import { TOOLS } from "./tools/list.ts";

const CODE = "{js,jsx,mjs,cjs,ts,tsx,mts,cts}";
const ofTools = TOOLS.map((tool) => tool.files);

function supportFor(kind: CheckKind): string[] {
  return ofTools.flatMap((files) => files.support?.[kind] ?? []);
}

/** The checks of JavaScript and TypeScript packages. */
export const javascript: Runner = {
  name: "javascript",
  files: {
    markers: ["package.json", ...ofTools.flatMap((files) => files.markers ?? [])],
    tests: [
      `*.{test,spec,test-d,spec-d}.${CODE}`,
      ...ofTools.flatMap((files) => files.tests ?? []),
    ],
    helpers: [
      "*.snap",
      "*.snapshot",
      `{test,testing}-{helper,helpers,util,utils,setup}.${CODE}`,
      `test{Helper,Helpers,Util,Utils,Setup}.${CODE}`,
      `**/{spec,specs,test-d,test-utils,test-helpers,test-support}/**/*.${CODE}`,
      // Further down, as in src/support/, these names are as often used for code.
      `{support,testing}/**/*.${CODE}`,
    ],
    support: {
      test: [".{c8,nyc}rc{,.*}", "{ava,nyc,playwright}.config.*", ".taprc", ...supportFor("test")],
      types: supportFor("types"),
      lint: supportFor("lint"),
    },
    lockfiles: [
      "package-lock.json",
      "npm-shrinkwrap.json",
      "pnpm-lock.yaml",
      "yarn.lock",
      "bun.lock{,b}",
    ],
    manifests: [packageJson],
  },
  prepareScratchTree: borrowNodeModules,
  isCheck: isJavaScriptCheck,
  find: findJavaScriptChecks,
  lockedIn,
};
