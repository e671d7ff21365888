import { posix } from "node:path";
import { once } from "../../facts.ts";
import type { Language, Sighting } from "../../language.ts";
import { createResolver } from "./resolve.ts";

const NAME = String.raw`[\w.\u00aa-\uffff]`;
const SPACE = String.raw`(?:[ \t]|\\\r?\n)`;
const LIST = String.raw`\((?:#[^\n]*\n|[^)#])*\)|(?:\\\r?\n|[^\n#;])*`;
/** Examples in docstrings, where some libraries have more imports than in their code. */
const DOCTEST = String.raw`>>> [^"'\n]*(?:\n|$)`;
const IMPORT = String.raw`\b(?:from${SPACE}*(${NAME}+)${SPACE}*)?\bimport\b${SPACE}*(${LIST})`;
const IMPORTS = new RegExp(`${DOCTEST}|${IMPORT}`, "g");
const NAMES = new RegExp(`(?<!\\bas\\s+|${NAME})${NAME}+`, "g");
const DOTTED_STRINGS = /["']\w+(?:\.\w+)*[.:]\w+["']/g;
const LOADS = /\b(?:import_module|__import__)\(\s*(?:["']([\w.]+)["']\s*[,)])?/g;

/** `a.b.c` runs `a` and `a.b` too. */
function withPackages(specifier: string): string[] {
  return Array.from(specifier.matchAll(/[^.]+|^\.+$/g), ({ index, 0: part }) =>
    specifier.slice(0, index + part.length),
  );
}

function alsoRuns({ specifier, names = [] }: Sighting): string[] {
  const separator = specifier.endsWith(".") ? "" : ".";
  const submodules = names.map((name) => `${specifier}${separator}${name}`);
  return [...withPackages(specifier).slice(0, -1), ...submodules];
}

/** `import a.b` binds `a`, or with an alias `a.b`. */
function sightModule(dotted: string): Sighting[] {
  return [{ specifier: dotted.replace(/\..*/, "") }, { specifier: dotted }];
}

function sightImport(from: string | undefined, list: string): Sighting[] {
  const names = list.replace(/#.*/g, "").match(NAMES) ?? [];
  if (from === undefined) return names.flatMap(sightModule);
  return [{ specifier: from, names: list.startsWith("*") ? undefined : names }];
}

/** A string such as `"a.b.c"` reaches what it names through `a`. */
function sightPath(quoted: string): Sighting[] {
  const path = quoted.slice(1, -1).split(/[.:]/);
  return [
    { specifier: path[0] ?? "", names: path.slice(1, 2) },
    { specifier: path.join("."), names: [] },
  ];
}

function glance(text: string): Sighting[] {
  const sightings: Sighting[] = [];
  for (const { 1: from, 2: list } of text.matchAll(IMPORTS)) {
    if (list !== undefined) sightings.push(...sightImport(from, list));
  }
  for (const quoted of text.match(DOTTED_STRINGS) ?? []) sightings.push(...sightPath(quoted));
  const loads = text.includes("import_") ? text.matchAll(LOADS) : [];
  for (const { index, 1: loaded } of loads) {
    if (isInDoctest(text, index)) continue;
    sightings.push(...(loaded ? sightModule(loaded) : [{ specifier: "", computed: true }]));
  }
  return sightings;
}

/** No code starts a line with a prompt, though a quote or an f-string's brace may end the example. */
function isInDoctest(text: string, offset: number): boolean {
  return /\n[ \t]*>>> [^"'{\n]*$/.test(text.slice(Math.max(0, offset - 200), offset));
}

function packageOf(file: string): { file: string; member: string } | undefined {
  const { dir, name } = posix.parse(file.replace(/(^|\/)__init__\.pyi?$/, ".py"));
  return name === ".py" ? undefined : { file: posix.join(dir, "__init__.py"), member: name };
}

function ownSpecifier(file: string): string {
  const dots = /__init__\.pyi?$/.test(file) ? ".." : ".";
  return dots + (packageOf(file)?.member ?? "");
}

/** Python, read without running it. */
export const python: Language = {
  files: /\.pyi?$/,
  glance,
  alsoRuns,
  isInDocs: isInDoctest,
  resolver: createResolver,
  ownSpecifier,
  loadParser: once(async () => (await import("./outline.ts")).loadOutliner()),
  starsBind: true,
  packageOf,
};
