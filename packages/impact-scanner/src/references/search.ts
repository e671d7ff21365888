import type { Subject } from "../changes/changed-symbols.ts";
import { compareTargets, type Versions } from "../changes/compare.ts";
import { traceExport } from "../changes/trace.ts";
import { breakageOfChange } from "../fit/breakage.ts";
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
  /** Why the use is broken, if it plainly is. */
  misfit?: string;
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
      const onward = { ...route, path: [...start, ...rest], onlyBy, through };
      for (const { offered } of queues) addRoute(offered, file, onward);
    }
    const owner = language.packageOf?.(file);
    // Once `a/__init__.py` has become `a.py`, the package's member is the new file.
    const isSuperseded =
      tree.removed.has(file) && tree.resolve(file, language.ownSpecifier(file)) !== file;
    const parent = owner && !isSuperseded && (await tree.open(owner.file));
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
    const user = { module, isEdited: tree.touched.has(file) };
    const { certain, possible, misfits, named, starred } = searchModule(user, imported);
    for (const route of named) await offer(module, route);
    for (const route of starred) {
      const [name = ""] = route.path;
      const isRemoved = route.subject.change === "removed";
      // Another star of the file may bring the name in from its new home.
      const is = isRemoved && (await traceExport(versions.after, file, name));
      if (!is) {
        await offer(module, route);
        continue;
      }
      misfits.delete(route.subject);
      const was = await traceExport(versions.before, file, name);
      if (!(await compareTargets(versions, was, is))) continue;
      await offer(module, { ...route, breakage: breakageOfChange(was, is) });
    }
    return [
      ...Array.from(certain, ([subject, at]) => ({ subject, file, line: module.lineAt(at) })),
      ...Array.from(misfits, ([subject, { offset, reason }]) => {
        return { subject, file, line: module.lineAt(offset), misfit: reason };
      }),
      ...Array.from(possible, ([subject, { offset, reason }]) => {
        return { subject, file, line: module.lineAt(offset), doubt: reason };
      }),
    ];
  }

  for (const subject of subjects) {
    const { module, symbol, onlyBy, breakage } = subject;
    await offer(module, { subject, path: [symbol], onlyBy, breakage, through: [] });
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
