import { posix } from "node:path";
import { once } from "../../facts.ts";
import type { Language, Sighting } from "../../language.ts";
import { createResolver } from "./resolve.ts";

const NAME = String.raw`[\w.\u00aa-\uffff]`;
const SPACE = String.raw`(?:[ \t]|\\\r?\n)`;
const LIST = String.raw`\((?:#[^\n]*\n|[^)#])*\)|(?:\\\r?\n|[^\n#;])*`;
const IMPORTS = new RegExp(
  String.raw`\b(?:from${SPACE}*(${NAME}+)${SPACE}*)?\bimport\b${SPACE}*(${LIST})`,
  "g",
);
const NAMES = new RegExp(`(?<!\\bas\\s+|${NAME})${NAME}+`, "g");
/** Examples in docstrings, where some libraries have more imports than in their code. */
const DOCTESTS = />>> [^"'\n]*$/gm;
const DOTTED_STRINGS =
  /["'](\w+(?:\.\w+)*)[.:]\w+["']|\b(?:import_module|__import__)\(\s*(?:["']([\w.]+)["']\s*[,)])?/g;

/** `a.b.c` runs `a` and `a.b` too. */
function withPackages(specifier: string): string[] {
  return Array.from(specifier.matchAll(/[^.]+|^\.+$/g), ({ index, 0: part }) =>
    specifier.slice(0, index + part.length),
  );
}

/** The modules that only run, with nothing taken from them. */
function onlyRun(specifiers: string[]): Sighting[] {
  return specifiers.map((specifier) => ({ specifier, names: [] }));
}

/** `import a.b` and `"a.b"` both reach what they name through `a`. */
function fromTop(dotted: string, names?: string[]): Sighting[] {
  const [top = "", ...below] = withPackages(dotted);
  return [{ specifier: top, names }, ...onlyRun(below)];
}

function sight(from: string | undefined, list: string): Sighting[] {
  const names = list.replace(/#.*/g, "").match(NAMES) ?? [];
  if (from === undefined)
    return names.flatMap((specifier) => [...fromTop(specifier), { specifier }]);
  const modules = names.map((name) => `${from}${from.endsWith(".") ? "" : "."}${name}`);
  return [
    { specifier: from, names: list.startsWith("*") ? undefined : names },
    ...onlyRun([...withPackages(from).slice(0, -1), ...modules]),
  ];
}

function glance(source: string): Sighting[] {
  const text = source.replace(DOCTESTS, "");
  return [
    ...[...text.matchAll(IMPORTS)].flatMap(([, from, list = ""]) => sight(from, list)),
    ...[...text.matchAll(DOTTED_STRINGS)].flatMap(([match, isPath, loaded]) => {
      const path = match.slice(1, -1).split(/[.:]/);
      if (isPath) return fromTop(path.join("."), path.slice(1, 2));
      return loaded ? sight(undefined, loaded) : [{ specifier: "", computed: true }];
    }),
  ];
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
  isInDocs: isInDoctest,
  resolver: createResolver,
  ownSpecifier,
  loadParser: once(async () => (await import("./outline.ts")).loadOutliner()),
  starsBind: true,
  packageOf,
};
