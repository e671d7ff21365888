import { randomUUID } from "node:crypto";

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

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

const shared: Options = { target: "node20", removeNodeProtocol: false };

/** Bundles ANU's own packages from their source, and others in their module form. */
export function useSources(options: Parameters<NonNullable<Options["esbuildOptions"]>>[0]): void {
  options.conditions = ["@anu/source", "module"];
  options.mainFields = ["module", "main"];
  // Code from V8's cache cannot call `import()`, so it becomes a `require` that is just as lazy.
  options.supported = { "dynamic-import": false };
}

/** An app's file: CommonJS, which Node starts sooner. Only the app's `dependencies` stay outside. */
export const commonJs: Options = {
  ...shared,
  format: "cjs",
  minify: true,
  esbuildPlugins: [thirdPartyLicenses],
  esbuildOptions: useSources,
  define: { BUILD_ID: JSON.stringify(randomUUID().slice(0, 8)) },
};

/** The bundle that `loadBundle` of @anu/processes loads. */
export const cachedBundle: Options = {
  ...commonJs,
  entry: ["src/main.ts"],
  banner: { js: "(function(module,require,__dirname){" },
  footer: { js: "})" },
  // ASCII loads fastest, and esbuild leaves other letters in regular expressions.
  plugins: [
    {
      name: "ascii",
      renderChunk: (code) => ({
        code: code.replace(
          /[\u0080-\uffff]/g,
          (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
        ),
      }),
    },
  ],
};

const app: Options[] = [
  { ...commonJs, entry: ["../../packages/cli-kit/src/start.ts"] },
  {
    ...cachedBundle,
    define: { "import.meta.url": "__url" },
    banner: {
      js: '(function(module,require,__dirname){const __url=require("node:url").pathToFileURL(__dirname+"/main.cjs").href;',
    },
  },
];

const library: Options = {
  ...shared,
  format: "esm",
  entry: Object.values(manifest.exports ?? {}).flatMap((target) =>
    typeof target === "string" ? [] : target["@anu/source"],
  ),
  dts: true,
};

// An app's builds share one folder and run at once, so none of them can be the one to clean it.
rmSync("dist", { recursive: true, force: true });

export default defineConfig(manifest.bin ? app : library);
