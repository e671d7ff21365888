import { join, relative } from "node:path";
import { Project, ts } from "ts-morph";

/** An export and the files that use it. To list one that only re-exports it is neither right nor wrong. */
export interface Truth {
  file: string;
  symbol: string;
  used_by: string[];
  reexported_by: string[];
}

function symbolAt(checker: ts.TypeChecker, name: ts.Identifier): ts.Symbol | undefined {
  const { parent } = name;
  if (ts.isShorthandPropertyAssignment(parent))
    return checker.getShorthandAssignmentValueSymbol(parent);
  if (ts.isBindingElement(parent) && (parent.propertyName ?? parent.name) === name) {
    return checker.getTypeAtLocation(parent.parent).getProperty(name.text);
  }
  // No module is the result of a call, and inferring every call's type takes minutes.
  const isOfResult =
    ts.isPropertyAccessExpression(parent) && ts.isCallExpression(parent.expression);
  return isOfResult ? undefined : checker.getSymbolAtLocation(name);
}

/** Asks the type checker what every identifier refers to, and so finds the users of every export. */
export function askTypeChecker(root: string): Truth[] {
  const project = new Project({ tsConfigFilePath: join(root, "tsconfig.json") });
  const checker = project.getTypeChecker().compilerObject;
  const sources = project.getSourceFiles().map(({ compilerNode }) => compilerNode);
  const original = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

  const truths = new Map<ts.Symbol, Truth>();
  for (const source of sources) {
    const module = checker.getSymbolAtLocation(source);
    for (const exported of module ? checker.getExportsOfModule(module) : []) {
      const symbol = original(exported);
      const [declaration] = symbol.declarations ?? [];
      if (declaration?.getSourceFile() !== source || truths.has(symbol)) continue;
      const file = relative(root, source.fileName);
      truths.set(symbol, { file, symbol: exported.name, used_by: [], reexported_by: [] });
    }
  }
  for (const source of sources) {
    const file = relative(root, source.fileName);
    const visit = (node: ts.Node): void => {
      const symbol = ts.isIdentifier(node) ? symbolAt(checker, node) : undefined;
      const truth = symbol && truths.get(original(symbol));
      const files = truth?.[ts.isExportSpecifier(node.parent) ? "reexported_by" : "used_by"];
      if (truth?.file !== file && files && !files.includes(file)) files.push(file);
      ts.forEachChild(node, visit);
    };
    source.statements.forEach(visit);
  }
  return [...truths.values()];
}
