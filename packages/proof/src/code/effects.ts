import type { Language } from "./language.ts";
import { argumentsOf, callsIn, chainOf, declaredIn, targetsOf, wordsIn } from "./names.ts";
import { type Part, partsOf } from "./parts.ts";
import { isPickedUp } from "./reach.ts";
import type { SourceFile } from "./source-file.ts";
import { descendants, type Node } from "./tree.ts";
import type { ChangedCode } from "./trees.ts";

/** Methods that alter the object that they are called on, or else their first argument. */
const ALTERS_OWNER =
  /^(push|pop|shift|unshift|splice|clear|delete|remove|append|update|set|mock[A-Z]\w+)$/;
const ALTERS_ARGUMENT = /^(Object\.(assign|define\w+|setPrototypeOf)|Reflect\.set)$/;

/** Whether code alters something that is not among `owned`, and which other tests could then see. */
export function leaks(language: Language, node: Node, owned: Set<string>): boolean {
  const locals = declaredIn(node);
  const isShared = (target: Node | undefined): boolean => {
    const [root = ""] = target ? chainOf(target) : [];
    return root !== "" && root !== "_" && !locals.has(root) && !owned.has(root);
  };
  const writes = descendants(node).filter(({ role }) => role === "assign" || role === "declare");
  if (writes.some((write) => targetsOf(write).some(isShared))) return true;
  if (descendants(node).some(({ type }) => type === "global_statement")) return true;
  return callsIn([node]).some((call) => {
    const names = chainOf(call);
    if (ALTERS_ARGUMENT.test(names.join("."))) return isShared(argumentsOf(call)[0]);
    const isAltering = names.length > 1 && ALTERS_OWNER.test(names.at(-1) ?? "");
    return language.leaks.test(names.join(".")) || (isAltering && isShared(call));
  });
}

/** Whether a test or a suite is the only one to run, by `.only`, `{ only: true }` or `fit`. */
export function isFocused(language: Language, node: Node): boolean {
  if (!language.declaresByCall) return false;
  return wordsIn(node).some((word) => /^(only|runOnly|fit|fdescribe)$/.test(word));
}

/** Whether a statement at the top of a file acts as the file loads, or around every test. */
function actsByItself(language: Language, { kind, node, names, scope }: Part): boolean {
  if (kind !== "statement" || scope.outer) return false;
  return names.length === 0 ? callsIn([node]).length > 0 : isPickedUp(language, node);
}

/** Whether a file that sees another's names without an import, as in a Go package, mentions one. */
async function isNamedElsewhere(
  code: ChangedCode,
  { file, language }: SourceFile,
  names: string[],
): Promise<boolean> {
  if (names.length === 0 || !language.sharesNames) return false;
  const others = [...(await code.after.files())].filter(
    (other) => other !== file && language.sharesNames?.(other, file) && code.isTestSide(other),
  );
  return others.some((other) => names.some((name) => code.after.read(other)?.includes(name)));
}

/** Whether what a test file gained could alter the tests of other files in the same process. */
export async function reachesOtherFiles(code: ChangedCode, file: string): Promise<boolean> {
  if (code.after.read(file) === undefined) return false;
  const after = await code.after.open(file);
  if (!after) return true;
  const { language } = after;
  const isTestFile = code.isTestSide(file);
  const from = code.changed.find(({ to }) => to === file)?.from;
  const before = from ? await code.before.open(from) : undefined;
  const old = new Set((before ? await partsOf(before, isTestFile) : []).map(({ key }) => key));
  const parts = (await partsOf(after, isTestFile)).filter(({ kind }) => kind !== "import");
  const owned = new Set(parts.flatMap(({ names }) => names));

  const gained = parts.filter(({ key }) => !old.has(key));
  const acts = (part: Part): boolean =>
    leaks(language, part.node, owned) ||
    isFocused(language, part.node) ||
    actsByItself(language, part);
  return (
    gained.some(acts) ||
    (await isNamedElsewhere(
      code,
      after,
      gained.flatMap(({ names }) => names),
    ))
  );
}
