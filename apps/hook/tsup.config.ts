import { rmSync } from "node:fs";
import { defineConfig } from "tsup";
import app, { cachedBundle, commonJs } from "../../tsup.config.ts";

// The builds below share one folder and run at once, so none of them may clean it.
rmSync("dist", { recursive: true, force: true });

export default defineConfig([
  { ...commonJs, entry: ["src/start.ts", "src/check-config.ts"] },
  {
    ...cachedBundle,
    esbuildOptions: (options) => {
      options.conditions = ["@anu/source"];
      options.alias = {
        picomatch: "./src/lazy-picomatch.ts",
        "picomatch/index.js": "picomatch/index.js",
      };
    },
  },
  { ...app, entry: ["src/request-approval.ts"], clean: false, splitting: false },
]);
