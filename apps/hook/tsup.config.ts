import { defineConfig } from "tsup";
import { cachedBundle, commonJs, useSources } from "../../tsup.config.ts";

export default defineConfig([
  { ...commonJs, entry: ["src/anu-hook.ts", "src/check-config.ts", "src/request-approval.ts"] },
  {
    ...cachedBundle,
    esbuildOptions: (options) => {
      useSources(options);
      options.alias = {
        picomatch: "./src/lazy-picomatch.ts",
        "picomatch/index.js": "picomatch/index.js",
      };
    },
  },
]);
