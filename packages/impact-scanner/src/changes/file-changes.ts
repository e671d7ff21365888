import type { Facts } from "../facts.ts";
import { type Breakage, breakageOfChange, breakageOfRemoval } from "../fit/breakage.ts";
import type { Module } from "../module.ts";
import { type ChangeKind, compareTargets, usesWithin, type Versions } from "./compare.ts";
import { isPrivate } from "./privacy.ts";
import { namesByStar, starSources, type Target, traceExport, traceLocal } from "./trace.ts";

type Changes = Map<string, ChangeKind>;

/** How an export has changed. */
export interface ExportChange {
  change: ChangeKind;
  /** Absent if no use can be shown to be broken. */
  breakage?: Breakage;
  /** Something private that it uses has changed. */
  isInherited?: boolean;
  /** It has left `__all__`, so it is gone only for those who import it by a star. */
  onlyBy?: "star";
}

/** The statements whose text is not in the other version. All the rest need no parsing. */
function editedFacts(module: Module, other: Module): Facts[] {
  const spare = new Map<string, number>();
  for (const { text } of other.outline.statements) spare.set(text, (spare.get(text) ?? 0) + 1);
  return module.outline.statements.flatMap(({ text, facts }) => {
    const count = spare.get(text) ?? 0;
    spare.set(text, count - 1);
    return count > 0 ? [] : [facts()];
  });
}

/** Passes each change of something private on to the definitions that use it, and names those. */
async function spread(versions: Versions, module: Module, changes: Changes): Promise<Set<string>> {
  const dependents = new Set<string>();
  const queue = [...changes];
  for (const [local, kind] of queue) {
    // `export default memo(Page)` is `Page` by another name, even when that is exported too.
    const reachesAll =
      module.importOf(local) !== undefined || (await isPrivate(versions, module, local));
    for (const statement of module.mentioning(local)) {
      if (!reachesAll && !statement.isWiring) continue;
      const facts = statement.facts();
      for (const definition of facts.definitions) {
        if (!reachesAll && definition.name !== "default") continue;
        const uses = usesWithin(definition, facts).filter(({ path }) => path[0] === local);
        if (uses.length === 0 || definition.name === local) continue;
        dependents.add(definition.name);
        const isVisible = kind !== "body" && uses.some(({ inBody }) => !inBody);
        const passed = isVisible && !definition.amends ? "signature" : "body";
        const known = changes.get(definition.name);
        const isGraver = known === "body" && passed === "signature";
        if (known && !isGraver) continue;
        if (!known && module.definitionsOf(definition.name).length === 0) continue;
        changes.set(definition.name, passed);
        queue.push([definition.name, passed]);
      }
    }
  }
  return dependents;
}

/** Finds how each export of a file has changed between two versions of it. */
export async function findChangedExports(
  versions: Versions,
  before: Module,
  after: Module,
): Promise<Map<string, ExportChange>> {
  const [dropped, added] = [editedFacts(before, after), editedFacts(after, before)];
  const edited = [...dropped, ...added];
  const compare = async (was?: Target, is?: Target): Promise<ChangeKind | undefined> => {
    await versions.after.tree.pace();
    // What both versions take from the same other file is that file's to report.
    const isElsewhere = was?.id === is?.id && was?.definedIn?.module !== before;
    return isElsewhere ? undefined : compareTargets(versions, was, is);
  };

  const locals: Changes = new Map();
  const touched = edited.flatMap(({ definitions, imports }) => [
    ...definitions.map(({ name }) => name),
    ...imports.map(({ local }) => local),
  ]);
  for (const local of new Set(touched)) {
    const kind = await compare(
      await traceLocal(versions.before, before, local),
      await traceLocal(versions.after, after, local),
    );
    if (kind) locals.set(local, kind);
  }
  const dependents = await spread(versions, after, locals);

  const names = new Set([
    ...edited.flatMap(({ exports }) => exports.map(({ name }) => name)),
    ...[...locals.keys()].flatMap((local) => before.exportedNames(local)),
  ]);
  const stars = dropped.flatMap((facts) => facts.stars);
  for (const source of await starSources(versions.before, before, stars)) {
    for (const name of await namesByStar(versions.before, source)) names.add(name);
  }
  const changes = new Map<string, ExportChange>();
  for (const name of names) {
    const was = await traceExport(versions.before, before.file, name);
    const is = await traceExport(versions.after, after.file, name);
    const local = was && is?.definedIn?.module === after ? is.definedIn.local : "";
    const isInherited = dependents.has(local);
    const own = await compare(was, is);
    const isGrave = own === "removed" || own === "signature";
    const change = isInherited && !isGrave ? locals.get(local) : own;
    if (!change) continue;
    const found: ExportChange = { change, isInherited };
    if (change === "signature") found.breakage = breakageOfChange(was, is);
    if (change === "removed") {
      found.breakage = await breakageOfRemoval(versions.after, after, name, was, before);
    }
    changes.set(name, found);
  }
  if (touched.includes("__all__")) {
    for (const name of await namesByStar(versions.before, before)) {
      if (after.outline.sharesByStar(name) || changes.has(name)) continue;
      changes.set(name, { change: "removed", onlyBy: "star", breakage: { kind: "removed" } });
    }
  }
  return changes;
}
