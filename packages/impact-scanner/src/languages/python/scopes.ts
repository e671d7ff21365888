import type { Meaning } from "../../facts.ts";
import { bindingsOf, nodesInScope, parameterNames } from "./bindings.ts";
import type { Node } from "./syntax.ts";

/** The names of one function or class. One that holds an import has its meaning. */
export interface Scope {
  names: Map<string, Meaning | undefined>;
  outer?: Scope;
  isClass?: boolean;
  inBody: boolean;
}

function dottedName({ type, text, children }: Node): string[] | undefined {
  if (type === "identifier") return [text];
  if (type !== "attribute" && type !== "dotted_name") return undefined;
  const [first, ...rest] = children.filter((child) => child.type !== ".");
  return first && dottedName(first)?.concat(rest.map((child) => child.text));
}

/** What a path of names stands for, unless it starts at something local. */
export function lookUp(path: string[], scope: Scope | undefined): Meaning | undefined {
  const [name = "", ...members] = path;
  if (!scope) return { path };
  if (!scope.names.has(name)) return lookUp(path, scope.outer);
  const imported = scope.names.get(name);
  return imported && { ...imported, path: [...imported.path, ...members] };
}

/** What a name or a chain of attributes stands for, unless it is local. */
export function meaningOf(node: Node | undefined, scope: Scope): Meaning | undefined {
  const path = node && dottedName(node);
  return path && lookUp(path, scope);
}

/** The scope inside a function, a class or a comprehension. */
export function scopeOf(node: Node, around: Scope): Scope {
  const isClass = node.type === "class_definition";
  const names: Scope["names"] = new Map(parameterNames(node).map(({ name }) => [name, undefined]));
  const nodes = nodesInScope(node);
  for (const { name, origin } of nodes.flatMap(bindingsOf)) {
    // In a class, `a = a` reads the outer name before it binds its own.
    if (origin || !(isClass || names.has(name))) names.set(name, origin);
  }
  for (const { type, children } of nodes) {
    if (type !== "global_statement" && type !== "nonlocal_statement") continue;
    for (const { text } of children) if (!names.get(text)) names.delete(text);
  }
  // Code nested in a class does not see the class's names.
  const outer = around.isClass ? around.outer : around;
  return { names, outer, isClass, inBody: around.inBody || !isClass };
}
