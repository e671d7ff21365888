import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parseJson } from "@anu/files";
import type { Change } from "@anu/git-changes";
import * as z from "zod";
import { oldPathFinder, readTexts } from "../changed-paths.ts";
import type { Side } from "./split.ts";

/** These tell TypeScript what the code may use and how to build it. None makes it check less. */
const ENABLING_OPTIONS = new Set([
  ...["target", "lib", "types", "typeRoots", "jsx", "jsxFactory", "jsxImportSource"],
  ...["module", "moduleResolution", "moduleDetection", "customConditions", "baseUrl", "paths"],
  ...["resolveJsonModule", "allowImportingTsExtensions", "rewriteRelativeImportExtensions"],
  ...["esModuleInterop", "allowSyntheticDefaultImports", "downlevelIteration"],
  ...["experimentalDecorators", "emitDecoratorMetadata", "rootDir", "outDir", "noEmit"],
]);

const tsconfigSchema = z.looseObject({
  compilerOptions: z.record(z.string(), z.unknown()).default({}),
  include: z.array(z.unknown()).optional(),
  files: z.array(z.unknown()).optional(),
  references: z.array(z.unknown()).optional(),
});

function keepsAll(before: unknown[] | undefined, after: unknown[] | undefined): boolean {
  if (!before || !after) return before === after;
  return before.every((old) => after.some((each) => isDeepStrictEqual(old, each)));
}

function read(
  text: string,
  path: string,
): { lists: (unknown[] | undefined)[]; strictness: unknown } {
  const { compilerOptions, include, files, references, ...rest } = tsconfigSchema.parse(
    parseJson(text, path),
  );
  const options = Object.entries(compilerOptions).filter(([name]) => !ENABLING_OPTIONS.has(name));
  return { lists: [include, files, references], strictness: [rest, Object.fromEntries(options)] };
}

function onlyEnables(path: string, beforeText = "", afterText = ""): boolean {
  if (!posix.basename(path).startsWith("tsconfig")) return false;
  try {
    const before = read(beforeText, path);
    const after = read(afterText, path);
    const coversAsMuch = before.lists.every((list, index) => keepsAll(list, after.lists[index]));
    return coversAsMuch && isDeepStrictEqual(before.strictness, after.strictness);
  } catch {
    return false;
  }
}

/**
 * Tells whether, for a file, the edits to a side only let the code use more, as a new `lib` or path
 * alias does. So does the first config of a new folder, such as a package or an example.
 */
export async function enablingTest(
  change: Change,
  { edits }: Side,
): Promise<(file: string | undefined) => boolean> {
  const texts = [...(await readTexts(change, (path) => edits.some((edit) => edit.path === path)))];
  if (texts.every(([path, { before, after }]) => onlyEnables(path, before, after)))
    return () => true;
  const configured = texts
    .filter(([, { before }]) => before === undefined)
    .map(([path]) => posix.dirname(path));
  const oldPathOf = oldPathFinder(change);
  return (file) => {
    if (file === undefined || oldPathOf(file) !== undefined) return false;
    return configured.some((folder) => file.startsWith(`${folder}/`));
  };
}
