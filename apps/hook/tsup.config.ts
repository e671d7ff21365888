import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { defineConfig, type Options } from "tsup";
import app from "../../tsup.config.ts";

// The builds below share one folder and run at once, so none of them may clean it.
rmSync("dist", { recursive: true, force: true });

const commonJs: Options = {
  ...app,
  // Node starts CommonJS several milliseconds sooner than a module.
  format: "cjs",
  banner: {},
  clean: false,
  // V8 ties a code cache only to the length of its source, so each build names its own.
  define: { BUILD_ID: JSON.stringify(randomUUID().slice(0, 8)) },
};

export default defineConfig([
  { ...commonJs, entry: ["src/start.ts", "src/check-config.ts"] },
  {
    ...commonJs,
    entry: ["src/main.ts"],
    banner: { js: "(function(module,require,__dirname){" },
    footer: { js: "})" },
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
