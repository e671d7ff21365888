import type { Origin } from "../../facts.ts";
import { childOf, type Node } from "./syntax.ts";

/** A name that a statement binds. An import's has an origin, and a star's is `*`. */
export interface Binding {
  name: string;
  node: Node;
  origin?: Origin;
}

/** The names in the target of an assignment, a loop or an `as`. */
function targetsOf(node: Node | undefined): Binding[] {
  if (node?.type === "identifier") return [{ name: node.text, node }];
  const isGroup =
    node && /pattern|^(tuple|list|parenthesized_expression|expression_list)$/.test(node.type);
  return isGroup ? node.children.flatMap(targetsOf) : [];
}

/** The parameters of a function or a lambda. */
export function parameterNames(node: Node): Binding[] {
  const parameters = childOf(node, "parameters")?.children ?? [];
  return parameters.flatMap((each) =>
    targetsOf(each.type.endsWith("parameter") ? each.children[0] : each),
  );
}

function importsOf(statement: Node): Binding[] {
  const from = childOf(statement, "module_name")?.text.replace(/[\s\\]/g, "");
  return statement.children.flatMap((node): Binding[] => {
    if (node.field !== "name" && node.type !== "wildcard_import") return [];
    const alias = childOf(node, "alias")?.text;
    const named = (childOf(node, "name") ?? node).text;
    if (from) return [{ name: alias ?? named, node, origin: { specifier: from, path: [named] } }];
    const specifier = alias ? named : named.replace(/\..*/, "");
    return [{ name: alias ?? specifier, node, origin: { specifier, path: [] } }];
  });
}

/** The names that one node binds in the scope that it stands in. */
export function bindingsOf(node: Node): Binding[] {
  switch (node.type) {
    case "import_statement":
    case "import_from_statement":
      return importsOf(node);
    case "function_definition":
    case "class_definition":
    case "named_expression":
      return targetsOf(childOf(node, "name"));
    case "assignment":
    case "augmented_assignment":
    case "for_statement":
    case "for_in_clause":
      return targetsOf(childOf(node, "left"));
    case "type_alias_statement":
      return [{ name: /[^\s[]+/.exec(childOf(node, "left")?.text ?? "")?.[0] ?? "", node }];
    case "as_pattern_target":
    case "splat_pattern":
      return node.children.flatMap(targetsOf);
    case "case_pattern":
      // A bare name in a pattern captures; a dotted one is a value.
      return node.children.flatMap(({ type, children }) =>
        type === "dotted_name" && children.length === 1 ? targetsOf(children[0]) : [],
      );
    default:
      return [];
  }
}

/** The nodes that have a scope of their own. */
export const SCOPES =
  /^(function_definition|class_definition|lambda|generator_expression)$|_comprehension$/;

/** Every node that runs in the same scope as `node`. Nested scopes are listed but not entered. */
export function nodesInScope(node: Node, found: Node[] = []): Node[] {
  for (const child of node.children) {
    found.push(child);
    if (!SCOPES.test(child.type)) nodesInScope(child, found);
  }
  return found;
}
