import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { once } from "../../facts.ts";
import type { FileSet, Resolve } from "../../language.ts";
import { foldersUp } from "../folders.ts";
import { type Package, pathsInPackage, readPackages } from "./packages.ts";
import { createAliasLookup } from "./tsconfig.ts";

const EXTENSIONS = [
  ".ts",
  ".tsx",
  ".js",
  ".jsx",
  ".mts",
  ".mjs",
  ".cts",
  ".cjs",
  ".d.ts",
  ".vue",
  ".svelte",
];

/** The files that a path may name, as TypeScript and bundlers try them. */
function spellings(path: string): string[] {
  const script = /\.([cm]?)jsx?$/.exec(path);
  const stem = path.slice(0, script?.index);
  const folder = path === "." || path === "./" ? "" : path.replace(/\/?$/, "/");
  return [
    ...(script
      ? [`${stem}.${script[1]}ts`, `${stem}.tsx`, path, `${stem}.jsx`, `${stem}.d.${script[1]}ts`]
      : [path]),
    ...EXTENSIONS.map((extension) => path + extension),
    ...EXTENSIONS.map((extension) => `${folder}index${extension}`),
  ];
}

/** Resolves among the project's own files, so that it needs no `node_modules` and knows removed ones. */
export function createResolver(files: FileSet): Resolve {
  const packages = once(() => readPackages(files));

  function nearest(folder: string, among: Package[]): Package | undefined {
    return foldersUp(folder)
      .map((each) => among.find((candidate) => candidate.folder === each))
      .find(Boolean);
  }

  function inPackage(folder: string, specifier: string): string[] {
    const name = /^(@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? "";
    const named = packages().filter(({ manifest }) => manifest.name === name);
    const owner = nearest(folder, named) ?? named[0];
    return owner && name ? pathsInPackage(owner, `.${specifier.slice(name.length)}`) : [];
  }

  const inAliases = createAliasLookup(files, inPackage);

  function pathsFor(folder: string, specifier: string): string[] {
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const path = files.followLinks(posix.join(folder, specifier));
      const owner =
        files.present.has(posix.join(path, "package.json")) &&
        nearest(path.replace(/\/$/, ""), packages());
      return owner ? [path, ...pathsInPackage(owner, ".")] : [path];
    }
    const own = nearest(folder, packages());
    const home = own?.folder ?? ".";
    // Bundlers' own aliases are set in code, but nearly always to these folders.
    const usual = /^([@~]|\$lib)(\/|$)/.exec(specifier);
    const rest = specifier.slice(usual?.[0].length);
    const usualFolders = usual?.[1] === "$lib" ? ["src/lib"] : ["src", "app", "."];
    return [
      ...foldersUp(folder).flatMap((each) => inAliases(each, specifier)),
      ...(own && specifier.startsWith("#") ? pathsInPackage(own, specifier) : []),
      ...(isBuiltin(specifier) ? [] : inPackage(folder, specifier)),
      ...(usual ? usualFolders.map((each) => posix.join(home, each, rest)) : []),
    ];
  }

  const known = new Map<string, string | undefined>();
  return (from, specifier) => {
    const folder = posix.dirname(from);
    const key = `${folder}\0${specifier}`;
    if (!known.has(key)) {
      const candidates = pathsFor(folder, specifier.replace(/\?.*/, "")).flatMap(spellings);
      const present = candidates.find((file) => files.present.has(file));
      known.set(
        key,
        present ? files.followLinks(present) : candidates.find((file) => files.removed.has(file)),
      );
    }
    return known.get(key);
  };
}
