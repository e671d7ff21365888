import type { Subject } from "../changes/changed-symbols.ts";
import { isIntact, type Versions } from "../changes/compare.ts";
import type { ImportGraph } from "../import-graph.ts";
import type { Module } from "../module.ts";
import { searchModule } from "./in-module.ts";
import { addRoute, mayLead, type Route, type Routes } from "./routes.ts";

/** A place that uses a subject. With a `doubt`, it only may. */
export interface Hit {
  subject: Subject;
  file: string;
  line: number;
  doubt?: string;
}

/** Finds the users of the subjects. Each round follows one more layer of re-exports. */
export async function* findReferences(
  versions: Versions,
  graph: ImportGraph,
  subjects: Subject[],
): AsyncGenerator<Hit> {
  const { tree } = versions.after;
  const known = new Set<string>();
  let next = new Map<string, Routes>();

  async function offer(module: Module, route: Route): Promise<void> {
    const { file, outline, language } = module;
    const { subject, path } = route;
    const key = [file, subject.file, subject.symbol, ...path].join("\0");
    // A module may export itself as a namespace, which would make paths without end.
    if (known.has(key) || route.through.filter((each) => each === file).length > 1) return;
    known.add(key);
    const through = [...route.through, file];
    const [name, ...rest] = path;
    const onlyBy = name === undefined || outline.sharesByStar(name) ? route.onlyBy : "name";
    for (const start of name === undefined ? [[]] : outline.pathsTo(name)) {
      addRoute(next, file, { subject, path: [...start, ...rest], onlyBy, through });
    }
    const owner = language.packageOf?.(file);
    const parent = owner && (await tree.open(owner.file));
    if (!parent) return;
    // `from .run import run` in a package hides the module behind its function.
    const imported = parent.importOf(owner.member);
    if (imported && tree.resolve(parent.file, imported.specifier) === file) return;
    await offer(parent, { ...route, path: [owner.member, ...path], through });
  }

  async function search(module: Module, imported: Map<string, Routes>): Promise<Hit[]> {
    const { file } = module;
    const { certain, possible, named, starred } = searchModule(module, imported);
    for (const route of named) await offer(module, route);
    for (const route of starred) {
      const [name = ""] = route.path;
      const mayHaveMoved = route.subject.change === "removed";
      if (!mayHaveMoved || !(await isIntact(versions, file, name))) await offer(module, route);
    }
    return [
      ...Array.from(certain, ([subject, at]) => ({ subject, file, line: module.lineAt(at) })),
      ...Array.from(possible, ([subject, { offset, reason }]) => {
        return { subject, file, line: module.lineAt(offset), doubt: reason };
      }),
    ];
  }

  for (const subject of subjects) {
    const { module, symbol, onlyBy } = subject;
    await offer(module, { subject, path: [symbol], onlyBy, through: [] });
  }
  while (next.size > 0) {
    const importers = new Map<string, Map<string, Routes>>();
    for (const [file, routes] of next) {
      for (const { importer, specifier } of graph
        .edgesTo(file)
        .filter((edge) => mayLead(edge, routes))) {
        importers.set(importer, (importers.get(importer) ?? new Map()).set(specifier, routes));
      }
    }
    next = new Map();
    for (const [file, imported] of importers) {
      const module = await tree.visit(file);
      if (!module) continue;
      yield* await tree.guard(file, () => search(module, imported), []);
    }
  }
}
