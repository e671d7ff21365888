import { randomUUID } from "node:crypto";

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

import { defineConfig, type Options } from "tsup";

interface Manifest {
  bin?: Record<string, string>;
  exports?: Record<string, string | { "@anu/source": string }>;
}

const manifest: Manifest = JSON.parse(readFileSync("package.json", "utf8"));

const licenses = new Map<string, string>();

/** A bundle copies other people's code, so their licences travel with it. */
const thirdPartyLicenses: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "third-party-licenses",
  setup: (build) =>
    build.onEnd(({ metafile }) => {
      for (const input of Object.keys(metafile?.inputs ?? {})) {
        const [folder, name] = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input) ?? [];
        if (!folder || !name || licenses.has(name)) continue;
        const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
        licenses.set(name, `# ${name}\n\n${file ? readFileSync(`${folder}/${file}`) : ""}`);
      }
      mkdirSync("dist", { recursive: true });
      writeFileSync("dist/THIRD-PARTY-LICENSES.txt", [...licenses.values()].sort().join("\n"));
    }),
};

/** An app is one bundle for each of its binaries. Only its `dependencies` stay outside. */
const app: Options = {
  entry: ["src/bin/*.ts"],
  minify: true,
  esbuildPlugins: [thirdPartyLicenses],
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: {
    js: 'import{createRequire as __anuRequire}from"node:module";const require=__anuRequire(import.meta.url);',
  },
  esbuildOptions: (options) => {
    options.conditions = ["@anu/source", "module"];
    options.mainFields = ["module", "main"];
  },
};

/** For a binary that starts from V8's code cache. Node also starts CommonJS sooner than a module. */
export const commonJs: Options = {
  ...app,
  format: "cjs",
  target: "node20",
  removeNodeProtocol: false,
  banner: {},
  // V8 ties a code cache only to the length of its source, so each build names its own.
  define: { BUILD_ID: JSON.stringify(randomUUID().slice(0, 8)) },
};

/** The bundle that `loadBundle` of @anu/processes loads. */
export const cachedBundle: Options = {
  ...commonJs,
  entry: ["src/main.ts"],
  banner: { js: "(function(module,require,__dirname){" },
  footer: { js: "})" },
};

const library: Options = {
  entry: Object.values(manifest.exports ?? {}).flatMap((target) =>
    typeof target === "string" ? [] : target["@anu/source"],
  ),
  dts: true,
};

export default defineConfig({
  format: "esm",
  target: "node20",
  clean: true,
  removeNodeProtocol: false,
  ...(manifest.bin ? app : library),
});
