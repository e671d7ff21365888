import { randomUUID } from "node:crypto";
import { defineConfig } from "tsup";
import app from "../../tsup.config.ts";

// V8 ties a code cache only to the length of its source, so each build gets a name for its own.
const define = { BUILD_ID: JSON.stringify(randomUUID().slice(0, 8)) };

export default defineConfig([
  // Node starts CommonJS several milliseconds sooner than a module.
  {
    ...app,
    entry: ["src/start.ts", "src/main.ts", "src/check-config.ts"],
    format: "cjs",
    banner: {},
    define,
    clean: ["!request-approval.js"],
  },
  { ...app, entry: ["src/request-approval.ts"], clean: false, splitting: false },
]);
