import { posix } from "node:path";
import type { Language, Sighting } from "../../language.ts";
import { createResolver } from "./resolve.ts";

const NAME = String.raw`[\w.\u00aa-\uffff]`;
const SPACE = String.raw`(?:[ \t]|\\\r?\n)`;
const LIST = String.raw`\((?:#.*\n|[^)#])*\)|(?:\\\r?\n|[^\n#;])*`;
const IMPORTS = new RegExp(
  String.raw`\b(?:from${SPACE}*(${NAME}+)${SPACE}*)?\bimport\b${SPACE}*(${LIST})`,
  "g",
);
const NAMES = new RegExp(`(?<!\\bas\\s+|${NAME})${NAME}+`, "g");
const DOTTED_STRINGS =
  /["'](\w+(?:\.\w+)*)[.:]\w+["']|\b(?:import_module|__import__)\(\s*(?:["']([\w.]+)["']\s*\))?/g;

/** `a.b.c` runs `a` and `a.b` too. */
function withPackages(specifier: string): string[] {
  return Array.from(specifier.matchAll(/[^.]+|^\.+$/g), ({ index, 0: part }) =>
    specifier.slice(0, index + part.length),
  );
}

function glance(text: string): Sighting[] {
  const found = new Map<string, Sighting["takes"]>();
  const add = (specifiers: string[], takes: Sighting["takes"]): void => {
    for (const each of specifiers) if (found.get(each) !== "module") found.set(each, takes);
  };
  for (const [, from, list = ""] of text.matchAll(IMPORTS)) {
    const names = list.replace(/#.*/g, "").match(NAMES) ?? [];
    if (from === undefined) add(names.flatMap(withPackages), "module");
    else {
      const modules = names.map((name) => `${from}${from.endsWith(".") ? "" : "."}${name}`);
      add([...withPackages(from), ...modules], "names");
      if (list.startsWith("*")) add([from], "module");
    }
  }
  for (const [match, dotted, loaded] of text.matchAll(DOTTED_STRINGS)) {
    if (dotted) add(withPackages(match.slice(1, -1).replace(":", ".")), "names");
    else if (loaded) add(withPackages(loaded), "module");
    else add([""], "computed");
  }
  return Array.from(found, ([specifier, takes]) => ({ specifier, takes }));
}

function packageOf(file: string): { file: string; member: string } | undefined {
  const { dir, name } = posix.parse(file.replace(/(^|\/)__init__\.pyi?$/, ".py"));
  return name === ".py" ? undefined : { file: posix.join(dir, "__init__.py"), member: name };
}

/** Python, read without running it. */
export const python: Language = {
  files: /\.pyi?$/,
  glance,
  resolver: createResolver,
  ownSpecifier: (file) =>
    `${/__init__\.pyi?$/.test(file) ? ".." : "."}${packageOf(file)?.member ?? ""}`,
  loadParser: async () => (await import("./outline.ts")).loadOutliner(),
  starsBind: true,
  packageOf,
};
