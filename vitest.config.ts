import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["@anu/source", "node"] } },
  test: {
    include: ["test/**/*.test.ts"],
    // Tests start real processes, often on two shared cores.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    unstubEnvs: true,
  },
});
