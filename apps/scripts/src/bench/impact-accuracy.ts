import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { defaultConfig } from "@anu/gate-config";
import { type SymbolName, scanSymbols } from "@anu/impact-scanner";
import { makeFolder } from "@anu/test-kit";
import { execaSync } from "execa";
import { checkOut } from "../impact/corpora.ts";
import { askLanguageServer } from "../impact/language-server.ts";
import { askTypeChecker, type Truth } from "../impact/truth.ts";
import { installPinned } from "../npm-packages.ts";
import type { Benchmark, Figure } from "./timing.ts";

async function score(what: string, root: string, truths: Truth[], least: number): Promise<Figure> {
  const impact = await scanSymbols(root, truths, defaultConfig().gates.impact_scanner);
  const found = new Set(
    impact.unmodified_references.map((each) => `${each.defined_in}:${each.symbol} in ${each.file}`),
  );
  const pairs = (key: "used_by" | "reexported_by"): Set<string> =>
    new Set(
      truths.flatMap((each) => each[key].map((user) => `${each.file}:${each.symbol} in ${user}`)),
    );
  const [real, neutral] = [pairs("used_by"), pairs("reexported_by")];
  const missed = [...real].filter((pair) => !found.has(pair));
  const wrong = [...found].filter((pair) => !real.has(pair) && !neutral.has(pair));
  for (const pair of missed) console.error(`missed: ${pair}`);
  for (const pair of wrong) console.error(`not confirmed: ${pair}`);
  const right = real.size - missed.length;
  const [precision, recall] = [right / (right + wrong.length), right / real.size];
  return {
    what: `${what}: ${truths.length} symbols, ${real.size} uses`,
    value: `precision ${precision.toFixed(4)}, recall ${recall.toFixed(4)}`,
    target: {
      text: `both ≥ ${least}`,
      met: impact.complete && Math.min(precision, recall) >= least,
    },
  };
}

function topLevelNames(root: string): SymbolName[] {
  const files = readdirSync(root, { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => file.endsWith(".py"))
    .flatMap((file) => {
      const text = readFileSync(join(root, file), "utf8").replace(/""".*?"""/gs, "");
      const names = text.match(/(?<=^(async def|def|class) )\w+|^(?!__)\w+(?= = )/gm);
      return Array.from(new Set(names), (symbol) => ({ file, symbol }));
    });
}

/** Whether a package's front file mentions a name only to import it and list it. */
function onlyPassesOn(file: string, symbol: string): boolean {
  const code = readFileSync(file, "utf8").replace(/""".*?"""|"\w+"|#[^\n]*/gs, "");
  const rest = code.replace(/^from \S+ import (\([^)]*\)|.*)/gm, "");
  return file.endsWith("__init__.py") && !new RegExp(`\\b${symbol}\\b`).test(rest);
}

async function scorePython(paths: string[]): Promise<Figure> {
  const root = makeFolder();
  for (const path of paths) cpSync(path, join(root, basename(path)), { recursive: true });
  const symbols = topLevelNames(root);
  const server = join(installPinned("pyright@1.1.414"), "pyright/langserver.index.js");
  // Until it has listed the project, pyright answers from the open files alone.
  const users = await askLanguageServer([process.execPath, server, "--stdio"], root, symbols, 3000);
  const truths = symbols.map((name, index): Truth => {
    const files = users[index] ?? [];
    const reexported_by = files.filter((file) => onlyPassesOn(join(root, file), name.symbol));
    return {
      ...name,
      reexported_by,
      used_by: files.filter((file) => !reexported_by.includes(file)),
    };
  });
  return score(
    `${paths.map((path) => basename(path)).join(", ")} against pyright`,
    root,
    truths,
    0.98,
  );
}

async function scorePytest(): Promise<Figure> {
  const script =
    "import _pytest, pytest, py; print(*_pytest.__path__, *pytest.__path__, py.__file__, sep='\\n')";
  const { stdout, failed } = execaSync("python3", ["-c", script], { reject: false });
  if (failed) return { what: "pytest against pyright", value: "not measured: install pytest" };
  return scorePython(stdout.split("\n"));
}

/** Precision and recall by file. It also takes a `.jsonl` of truths about effect, or Python packages. */
export const benchmark: Benchmark = async (paths) => {
  const [first] = paths;
  if (first?.endsWith(".jsonl")) {
    const lines = readFileSync(first, "utf8").trim().split("\n");
    const truths = lines.map((line): Truth => JSON.parse(line));
    return [
      await score(`effect against ${basename(first)}`, checkOut("effect").root, truths, 0.99),
    ];
  }
  if (first) return [await scorePython(paths)];
  const figures: Figure[] = [];
  for (const name of ["effect", "rxjs", "@trpc/server"] as const) {
    const { root } = checkOut(name);
    figures.push(await score(`${name} against ts-morph`, root, askTypeChecker(root), 0.99));
  }
  return [...figures, await scorePytest()];
};
