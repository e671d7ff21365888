import { readFileSync } from "node:fs";
import { defineConfig, type Options } from "tsup";

interface Manifest {
  bin?: Record<string, string>;
  exports?: Record<string, { "@anu/source": string }>;
}

const manifest: Manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** An app is one bundle for each of its binaries. Only its `dependencies` stay outside. */
const app: Options = {
  entry: ["src/bin/*.ts"],
  minify: true,
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: {
    js: 'import{createRequire as __anuRequire}from"node:module";const require=__anuRequire(import.meta.url);',
  },
  esbuildOptions: (options) => {
    options.conditions = ["@anu/source", "module"];
    options.mainFields = ["module", "main"];
  },
};

const library: Options = {
  entry: Object.values(manifest.exports ?? {}).map((target) => target["@anu/source"]),
  dts: true,
};

export default defineConfig({
  format: "esm",
  target: "node20",
  clean: true,
  removeNodeProtocol: false,
  ...(manifest.bin ? app : library),
});
