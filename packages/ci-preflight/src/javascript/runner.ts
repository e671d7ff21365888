import type { Runner } from "../runner.ts";
import { jest } from "../runners/jest.ts";
import { brokenManifests } from "../runners/manifests.ts";
import { tsc } from "../runners/tsc.ts";
import { vitest } from "../runners/vitest.ts";

/** The checks of JavaScript and TypeScript packages. */
export const javascript: Runner = {
  name: "javascript",
  files: {
    markers: ["package.json", "tsconfig.json", "{vitest,jest}.config.*"],
    tests: ["*.{test,spec}.{js,jsx,ts,tsx,mjs,cjs,mts,cts}"],
    support: { test: ["{vitest,jest}.{config,setup}.*"], types: ["tsconfig*.json"] },
    lockfiles: ["package-lock.json", "pnpm-lock.yaml", "yarn.lock"],
  },
  find: (folders) => [tsc, vitest, jest, brokenManifests].flatMap((find) => find(folders)),
};
