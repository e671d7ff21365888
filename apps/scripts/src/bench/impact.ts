import { cpSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import type { SymbolName } from "@anu/impact-scanner";
import { binaryPath, cleanEnvironment, makeRepository, type Repository } from "@anu/test-kit";
import { execaSync } from "execa";
import { ts } from "ts-morph";
import { checkOut } from "../impact/corpora.ts";
import { askLanguageServer } from "../impact/language-server.ts";
import { installPinned } from "../npm-packages.ts";
import {
  type Benchmark,
  type Figure,
  median,
  PEAK_MEMORY,
  type Timed,
  timeInterleaved,
} from "./timing.ts";

/** Drawn once, without looking, from the exports of effect that have users. */
const RANDOM: SymbolName[] = [
  { file: "src/Utils.ts", symbol: "internalCall" },
  { file: "src/internal/core.ts", symbol: "deferredPoll" },
  { file: "src/SchemaAST.ts", symbol: "AutoTitleAnnotationId" },
  { file: "src/Effect.ts", symbol: "gen" },
  { file: "src/internal/redBlackTree/node.ts", symbol: "recount" },
];
const MOST_USED: SymbolName[] = [
  { file: "src/Effect.ts", symbol: "Effect" },
  { file: "src/Function.ts", symbol: "dual" },
  { file: "src/Option.ts", symbol: "Option" },
  { file: "src/Function.ts", symbol: "pipe" },
  { file: "src/Predicate.ts", symbol: "hasProperty" },
];

const TS_MORPH = `
  const project = new (require(process.argv[1]).Project)({ tsConfigFilePath: "tsconfig.json" });
  for (const { file, symbol } of JSON.parse(process.argv[2])) {
    project.getSourceFile(file).getExportedDeclarations().get(symbol)[0].findReferencesAsNodes();
  }`;

/** Gives a constant another value, or anything else another type parameter. */
function edit({ root, write }: Repository, { file, symbol }: SymbolName): void {
  const text = readFileSync(join(root, file), "utf8");
  const value = ts
    .createSourceFile(file, text, ts.ScriptTarget.Latest)
    .statements.filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => declarationList.declarations)
    .find(({ name }) => ts.isIdentifier(name) && name.text === symbol)?.initializer;
  const generic = new RegExp(`^export (interface|type|function) ${symbol}<`, "m");
  write({
    [file]: value
      ? `${text.slice(0, value.pos)} 0 ? null :${text.slice(value.pos)}`
      : text.replace(generic, "$&Edited, "),
  });
}

/** Edits the symbols, checks one scan of that change, and gives how to time it. */
function prepare(project: Repository, symbols: SymbolName[]): { timed: Timed; megabytes: number } {
  const { root, git } = project;
  git("checkout", ".");
  for (const symbol of symbols) edit(project, symbol);
  const args = [binaryPath("anu"), "impact", "--json"];
  const options = { cwd: root, env: cleanEnvironment(), extendEnv: false, reject: false };
  const { stdout, stderr, exitCode } = execaSync(
    process.execPath,
    ["--import", PEAK_MEMORY, ...args],
    options,
  );
  const { complete, changed_symbols } = JSON.parse(stdout);
  if (!complete || changed_symbols.length < symbols.length)
    throw new Error(`the scan fell short: ${stdout.slice(0, 2000)}`);
  return { timed: { args, cwd: root, exitCode }, megabytes: Math.round(Number(stderr) / 1024) };
}

function findTsgo(): string[] {
  const modules = installPinned("@typescript/native-preview@7.0.0-dev.20260707.2");
  const build = `@typescript/native-preview-${process.platform}-${process.arch}`;
  return [join(modules, build, "lib/tsgo"), "--lsp", "--stdio"];
}

async function race(
  title: string,
  project: Repository,
  symbols: SymbolName[],
  lead: number,
): Promise<Figure[]> {
  const { timed, megabytes } = prepare(project, symbols);
  const rounds: Record<"anu" | "tsgo", number[]> = { anu: [], tsgo: [] };
  for (let round = 0; round < 11; round++) {
    rounds.anu.push(timeInterleaved({ timed }, 1)("timed"));
    const start = performance.now();
    await askLanguageServer(findTsgo(), project.root, symbols);
    rounds.tsgo.push(performance.now() - start);
  }
  const start = performance.now();
  const tsMorph = createRequire(import.meta.url).resolve("ts-morph");
  execaSync(process.execPath, ["-e", TS_MORPH, tsMorph, JSON.stringify(symbols)], {
    cwd: project.root,
  });
  const ms = median(rounds.anu);
  const against = (peer: string, peerMs: number, least: number): Figure => ({
    what: `… ${peer}`,
    value: `${peerMs.toFixed(0)} ms, ${(peerMs / ms).toFixed(1)} × as long`,
    target: { text: `≥ ${least} ×`, met: peerMs / ms >= least },
  });
  return [
    {
      what: `effect, ${title}`,
      value: `${ms.toFixed(0)} ms, ${megabytes} MB`,
      target: { text: "< 200 MB", met: megabytes < 200 },
    },
    against("ts-morph", performance.now() - start, 10),
    against("tsgo's language server", median(rounds.tsgo), lead),
  ];
}

function measure(what: string, project: Repository, symbols: SymbolName[]): Figure {
  const { timed, megabytes } = prepare(project, symbols);
  return {
    what,
    value: `${timeInterleaved({ timed }, 3)("timed").toFixed(0)} ms, ${megabytes} MB`,
  };
}

function firstConstants({ root }: Repository): SymbolName[] {
  const files = readdirSync(join(root, "src"), { recursive: true, encoding: "utf8" }).sort();
  return files
    .filter((name) => name.endsWith(".ts"))
    .flatMap((name) => {
      const symbol = /^export const (\w+)/m.exec(
        readFileSync(join(root, "src", name), "utf8"),
      )?.[1];
      return symbol ? [{ file: `src/${name}`, symbol }] : [];
    });
}

/** Times the scan of one symbol in a copy of a package, beside another build of ANU if one is given. */
function measurePackage(folder: string, symbol: string, otherBinary: string | undefined): Figure[] {
  const project = makeRepository();
  const filter = (path: string): boolean => basename(path) !== "__pycache__";
  cpSync(folder, join(project.root, basename(folder)), { recursive: true, filter });
  project.commit();
  const prepareScan = (binary: string): { timed: Timed; users: number } => {
    const args = [binary, "impact", "--json", "--symbol", symbol];
    const options = { cwd: project.root, env: cleanEnvironment(), extendEnv: false, reject: false };
    const { stdout, exitCode } = execaSync(process.execPath, args, options);
    const { complete, unmodified_references } = JSON.parse(stdout);
    if (!complete) throw new Error(`the scan fell short: ${stdout.slice(0, 2000)}`);
    return { timed: { args, cwd: project.root, exitCode }, users: unmodified_references.length };
  };
  const own = prepareScan(binaryPath("anu"));
  const other = otherBinary === undefined ? undefined : prepareScan(otherBinary);
  const timeOf = timeInterleaved<string>(
    { own: own.timed, ...(other && { other: other.timed }) },
    5,
  );
  const figure = { what: symbol, value: `${timeOf("own").toFixed(0)} ms, ${own.users} users` };
  if (!other) return [figure];
  const ratio = timeOf("other") / timeOf("own");
  const value = `${timeOf("other").toFixed(0)} ms, ${ratio.toFixed(1)} × as long, ${other.users} users`;
  return [figure, { what: "… the other build", value }];
}

/**
 * `anu impact` as a cold process, from reading the change to printing, beside its peers' look-ups.
 * It also takes a package's folder, a `FILE:NAME` from the folder above, and another `anu.cjs`.
 */
export const benchmark: Benchmark = async ([folder, symbol, otherBinary]) => {
  if (folder && !symbol) throw new Error(`name a symbol in ${folder}, as FILE:NAME`);
  if (folder && symbol) return measurePackage(folder, symbol, otherBinary);
  const effect = checkOut("effect");
  return [
    ...(await race("five drawn at random", effect, RANDOM, 2)),
    ...(await race("the five most used", effect, MOST_USED, 1)),
    measure("effect, 200 changed files", effect, firstConstants(effect).slice(0, 200)),
    measure("ten copies of effect, the five most used", checkOut("effect", 10), MOST_USED),
  ];
};
