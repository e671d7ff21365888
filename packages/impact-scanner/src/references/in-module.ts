import type { Subject } from "../changes/changed-symbols.ts";
import type { Statement, Use } from "../facts.ts";
import { findMisfit } from "../fit/misfits.ts";
import { usagesOf } from "../fit/usages.ts";
import { inlineUses, type Module, usesOfLocal, wiringOf } from "../module.ts";
import { mentionsOf } from "./mentions.ts";
import { addRoute, follow, mayLead, type Route, type Routes } from "./routes.ts";

const STILL_USED = "still uses the removed name";

/** A place in a file, and what is to be said of it. */
export interface Remark {
  offset: number;
  reason: string;
}

/** The file that is searched. */
export interface User {
  module: Module;
  /** The change touched it. */
  isEdited: boolean;
}

/** What one file does with the subjects that its imports lead to. */
export interface Findings {
  /** The offset of each subject's first use, or else of its import. */
  certain: Map<Subject, number>;
  possible: Map<Subject, Remark>;
  /** The first use of each subject that the change has broken. */
  misfits: Map<Subject, Remark>;
  /** The routes that it offers to its own importers: by name, and by a star. */
  named: Route[];
  starred: Route[];
}

/** Whether more uses of a subject could still tell something. */
function isOpen({ certain, misfits }: Findings, { subject, breakage }: Route): boolean {
  return breakage ? !misfits.has(subject) : !certain.has(subject);
}

function isAnyOpen(findings: Findings, routes: Routes): boolean {
  return [...routes.values()].some((group) => group.some((route) => isOpen(findings, route)));
}

function misfitAt({ module, isEdited }: User, use: Use, route: Route): Remark | undefined {
  const { breakage, beyond = [] } = route;
  if (!breakage) return undefined;
  if (breakage.kind === "removed") return { offset: use.offset, reason: STILL_USED };
  for (const { steps, offset } of usagesOf(module, use, beyond)) {
    const reason = findMisfit(breakage, steps, isEdited);
    if (reason) return { offset, reason };
  }
  return undefined;
}

function note(user: User, findings: Findings, use: Use, routes: Route[]): void {
  const { offset, inString } = use;
  for (const route of routes) {
    const { subject, path } = route;
    // A string such as "package.module" hands nothing on.
    const stopsShort = inString && use.path.length > 0 && path.length > 0;
    if (stopsShort || !isOpen(findings, route)) continue;
    if (path.length === 0 && !inString) {
      if (!findings.certain.has(subject)) findings.certain.set(subject, offset);
      const misfit = misfitAt(user, use, route);
      if (misfit) findings.misfits.set(subject, misfit);
    } else if (!findings.possible.has(subject)) {
      const reason = inString ? "named in a string" : "its module is used as a value";
      findings.possible.set(subject, { offset, reason });
    }
  }
}

/** Parses only the statements in which the text after `local` could lead to an unfound subject. */
function findUses(user: User, local: string, routes: Routes, findings: Findings): void {
  const { module } = user;
  const isWanted = (route: Route): boolean => isOpen(findings, route);
  const searched = new Set<Statement>();
  for (const { offset, member } of mentionsOf(module, local, routes)) {
    if (member && !routes.get(member)?.some(isWanted)) continue;
    const statement = module.statementAt(offset);
    if (!statement || searched.has(statement)) continue;
    searched.add(statement);
    for (const use of usesOfLocal(statement, local)) {
      note(user, findings, use, follow(routes, use.path.slice(1)));
    }
    if (!isAnyOpen(findings, routes)) return;
  }
}

/** Finds a module's uses of the subjects, given the routes from each specifier that it imports. */
export function searchModule(user: User, imported: Map<string, Routes>): Findings {
  const { module } = user;
  const findings: Findings = {
    certain: new Map(),
    possible: new Map(),
    misfits: new Map(),
    named: [],
    starred: [],
  };
  const locals = new Map<string, Routes>();
  const importedAt = new Map<Route, number>();

  const importing = [...imported].flatMap(([specifier, routes]) =>
    module
      .importing(specifier, (sighting) => mayLead(sighting, routes))
      .map((found) => ({ ...found, specifier, routes })),
  );

  for (const statement of new Set(importing.map((each) => each.statement))) {
    if (!statement.isWiring) continue;
    const facts = wiringOf(statement);
    for (const { local, specifier, path, offset } of facts.imports) {
      const routes = follow(imported.get(specifier), path).filter(
        ({ onlyBy }) => onlyBy !== "star",
      );
      const names = routes.length > 0 ? module.exportedNames(local) : [];
      const isOnlyPassedOn = names.some(module.outline.isPublic);
      for (const route of routes) {
        addRoute(locals, local, route);
        // In Python every import is also an export, but nobody reaches far through a private one.
        for (const name of isOnlyPassedOn || route.path.length <= 1 ? names : []) {
          findings.named.push({ ...route, path: [name, ...route.path], onlyBy: undefined });
        }
        // A re-export needs no look, unless what it names is gone.
        const counts = !isOnlyPassedOn || route.subject.change === "removed";
        if (route.path.length === 0 && counts) importedAt.set(route, offset);
      }
    }
    for (const specifier of facts.stars) {
      for (const route of follow(imported.get(specifier), [])) {
        const [name, ...path] = route.path;
        if (name && (route.onlyBy === "name" || module.localOf(name))) continue;
        findings.starred.push({ ...route, onlyBy: undefined });
        if (name && module.language.starsBind) addRoute(locals, name, { ...route, path });
      }
    }
  }

  for (const [local, routes] of locals) findUses(user, local, routes, findings);
  for (const { statement, sightings, specifier, routes } of importing) {
    if (!isAnyOpen(findings, routes)) continue;
    const words = sightings.flatMap(
      ({ names }) => names?.filter((name) => routes.has(name)) ?? [specifier],
    );
    for (const use of inlineUses(statement, specifier, words)) {
      if (!use.computed) note(user, findings, use, follow(routes, use.path));
    }
  }
  for (const [{ subject, breakage }, offset] of importedAt) {
    if (!findings.certain.has(subject)) findings.certain.set(subject, offset);
    if (breakage?.kind !== "removed" || findings.misfits.has(subject)) continue;
    findings.misfits.set(subject, { offset, reason: STILL_USED });
  }
  return findings;
}
