import { loadConfig } from "@anu/gate-config";
import { scanSymbols } from "@anu/impact-scanner";
import { makeFolder } from "@anu/test-kit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { askTypeChecker } from "../src/impact/truth.ts";

const MODULES = 5;

/** A statement that may name the export of module `of`, by way of module `via`. */
const statement = fc
  .tuple(fc.nat(MODULES - 1), fc.nat(MODULES - 1), fc.nat(8))
  .map(([via, of, form]) => {
    const [from, name, id] = [`from "./m${via}.js";`, `v${of}`, `local${via}${of}${form}`];
    return [
      `export * ${from}`,
      `export * ${from}`,
      `export { v${via} as r${via} } ${from}`,
      `import { ${name} as ${id} } ${from} ${id};`,
      `import { r${of} as ${id} } ${from} ${id};`,
      `import * as ${id} ${from} ${id}.${name};`,
      `import * as ${id} ${from} (${id}: any) => ${id}.${name}; // ${id}.${name}`,
      `import * as ${id} ${from} { const { ${name} } = ${id}; }`,
      `type ${id} = typeof import("./m${via}").${name};`,
    ][form];
  });

test("the scanner agrees with the type checker on any web of modules", async () => {
  const modules = fc.array(fc.array(statement, { minLength: 3 }), {
    minLength: MODULES,
    maxLength: MODULES,
  });
  const property = fc.asyncProperty(modules, async (bodies) => {
    const files = bodies.map((body, own) => {
      // In a cycle of re-exports the type checker loses some names itself.
      const isCyclic = (line) => Number(/^export .*m(\d)/.exec(line)?.[1]) >= own;
      const lines = new Set(body.filter((line) => !isCyclic(line)));
      return [`m${own}.ts`, [`export const v${own} = 1;`, ...lines].join("\n")];
    });
    const root = makeFolder({
      ...Object.fromEntries(files),
      "tsconfig.json": JSON.stringify({ compilerOptions: { module: "preserve", noLib: true } }),
    });
    const truths = askTypeChecker(root).filter(({ symbol }) => symbol.startsWith("v"));
    const impact = await scanSymbols(root, truths, loadConfig(undefined).gates.impact_scanner);
    expect(
      impact.unmodified_references.map(({ symbol, file }) => `${symbol} ${file}`).sort(),
    ).toEqual(
      truths.flatMap(({ symbol, used_by }) => used_by.map((file) => `${symbol} ${file}`)).sort(),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
