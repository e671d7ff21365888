import type { Subject } from "../changes/changed-symbols.ts";
import { isIntact, type Versions } from "../changes/compare.ts";
import { addTo } from "../groups.ts";
import type { Edge, ImportGraph } from "../import-graph.ts";
import { languageOf } from "../languages/list.ts";
import type { Module } from "../module.ts";
import { searchModule } from "./in-module.ts";
import { mentionsOf } from "./mentions.ts";
import { addRoute, mayLead, type Route, type Routes } from "./routes.ts";

const BARREL = /(^|\/)(index|__init__)\.\w+$/;

/** A place that uses a subject. With a `doubt`, it only may. */
export interface Hit {
  subject: Subject;
  file: string;
  line: number;
  doubt?: string;
}

/** An import that may take something from which the routes start. */
interface Lead {
  edge: Edge;
  routes: Routes;
}

function leadsByImporter(graph: ImportGraph, offered: Map<string, Routes>): Map<string, Lead[]> {
  const leads = new Map<string, Lead[]>();
  for (const [file, routes] of offered) {
    for (const edge of graph.edgesTo(file).filter((each) => mayLead(each, routes))) {
      addTo(leads, edge.importer, { edge, routes });
    }
  }
  return leads;
}

/** Most files that import a whole module use only its other members, and need no parsing. */
function isTakenUp(text: string, { edge: { importer, namespace }, routes }: Lead): boolean {
  const language = languageOf(importer);
  return !namespace || !language || !mentionsOf({ text, language }, namespace, routes).next().done;
}

/** Finds the users of the subjects. Each round follows one more layer of re-exports. */
export async function* findReferences(
  versions: Versions,
  graph: ImportGraph,
  subjects: Subject[],
): AsyncGenerator<Hit> {
  const { tree } = versions.after;
  const known = new Set<string>();
  // Barrels go first, so that any other file is parsed once for all the routes that they pass on.
  const queues = [true, false].map((forBarrels) => ({
    forBarrels,
    offered: new Map<string, Routes>(),
  }));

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
      const onward = { subject, path: [...start, ...rest], onlyBy, through };
      for (const { offered } of queues) addRoute(offered, file, onward);
    }
    const owner = language.packageOf?.(file);
    const parent = owner && (await tree.open(owner.file));
    if (!parent) return;
    // `from .run import run` in a package hides the module behind its function.
    const imported = parent.importOf(owner.member);
    if (imported && tree.resolve(parent.file, imported.specifier) === file) return;
    await offer(parent, { ...route, path: [owner.member, ...path], through });
  }

  async function search(file: string, leads: Lead[]): Promise<Hit[]> {
    const text = tree.read(file) ?? "";
    if (!leads.some((lead) => isTakenUp(text, lead))) return [];
    const module = await tree.visit(file, text);
    if (!module) return [];
    const imported = new Map(leads.map(({ edge, routes }) => [edge.specifier, routes]));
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
  for (;;) {
    const queue = queues.find(({ offered }) => offered.size > 0);
    if (!queue) return;
    const importers = leadsByImporter(graph, queue.offered);
    queue.offered.clear();
    for (const [file, leads] of importers) {
      if (BARREL.test(file) !== queue.forBarrels) continue;
      yield* await tree.guard(file, () => search(file, leads), []);
    }
  }
}
