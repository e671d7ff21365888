import { rmSync } from "node:fs";
import { defineConfig } from "tsup";
import { cachedBundle, commonJs } from "../../tsup.config.ts";

// The builds below share one folder and run at once, so neither may clean it.
rmSync("dist", { recursive: true, force: true });

export default defineConfig([{ ...commonJs, entry: ["src/start.ts"] }, cachedBundle]);
