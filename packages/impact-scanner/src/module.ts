import {
  type Definition,
  type Facts,
  type Import,
  once,
  type Statement,
  type Use,
} from "./facts.ts";
import type { Language, Outline, Sighting } from "./language.ts";
import { spells, WORDS } from "./words.ts";

/** A word that any statement about the name holds. A default export need not spell its name. */
function wordOf(name: string): string {
  const word = name.match(WORDS)?.at(-1) ?? "";
  return word === "default" ? "" : word;
}

/** A statement, and what look like its imports of one module. */
export interface Importing {
  statement: Statement;
  sightings: Sighting[];
}

/** What a statement imports and passes on. */
export function wiringOf(statement: Statement): Facts {
  return statement.wiringFacts?.() ?? statement.facts();
}

/** A statement's uses of a top-level name. */
export function usesOfLocal(statement: Statement, local: string): Use[] {
  const uses = statement.usesOfLocal?.(local) ?? statement.facts().uses();
  return uses.filter(({ specifier, path }) => specifier === undefined && path[0] === local);
}

/** A statement's uses that import a module on the spot: at least those that spell the words. */
export function inlineUses(statement: Statement, specifier: string, words?: string[]): Use[] {
  const uses = (words && statement.usesOfImported?.(words)) ?? statement.facts().uses();
  return uses.filter((use) => use.specifier === specifier);
}

/** One version of one source file. It parses no more statements than a question needs. */
export class Module {
  constructor(
    readonly file: string,
    readonly text: string,
    readonly language: Language,
    readonly outline: Outline,
  ) {}

  readonly #statementsByWord = once(() => {
    const index = new Map<string, Statement[]>();
    for (const statement of this.outline.statements) {
      for (const word of statement.text.match(WORDS) ?? []) {
        const statements = index.get(word);
        if (!statements) index.set(word, [statement]);
        else if (statements.at(-1) !== statement) statements.push(statement);
      }
    }
    return index;
  });

  readonly #wiring = once(() => this.outline.statements.filter(({ isWiring }) => isWiring));

  readonly #lineEnds = once(() => {
    const ends: number[] = [];
    for (let end = this.text.indexOf("\n"); end >= 0; end = this.text.indexOf("\n", end + 1)) {
      ends.push(end);
    }
    return ends;
  });

  readonly #binders = new Map<string, Statement[]>();

  #searches = 0;

  /** The statements whose text may hold a name: at least those of them that are in `among`. */
  mentioning(name: string, among = this.outline.statements): Statement[] {
    const word = wordOf(name);
    if (!word) return among;
    // The index costs as much as a few dozen plain searches.
    if (++this.#searches > 32) return this.#statementsByWord().get(word) ?? [];
    return among.filter(({ text }) => spells(text, word));
  }

  /** The facts of each statement that may define or export a name. */
  about(name: string): Facts[] {
    const binders =
      this.#binders.get(name) ?? this.mentioning(name).filter(({ mayBind }) => mayBind(name));
    this.#binders.set(name, binders);
    return binders.map(({ facts }) => facts());
  }

  /** The names under which a top-level name is exported. */
  exportedNames(local: string): string[] {
    const statements = this.importOf(local) ? this.#wiringAbout(local) : this.about(local);
    return statements.flatMap(({ exports }) =>
      exports.flatMap((entry) => (entry.local === local ? [entry.name] : [])),
    );
  }

  /** The statements that seem to import something that matters from a module. */
  importing(specifier: string, matters: (sighting: Sighting) => boolean): Importing[] {
    return this.outline.statements
      .filter(({ text }) => text.includes(specifier))
      .map((statement) => {
        const all = this.language.glance(statement.text);
        const sightings = all.filter((each) => each.specifier === specifier && matters(each));
        return { statement, sightings };
      })
      .filter(({ sightings }) => sightings.length > 0);
  }

  /** The facts of each import or re-export whose text holds `part`. */
  #wiringWith(part: string): Facts[] {
    return this.#wiring()
      .filter(({ text }) => text.includes(part))
      .map(wiringOf);
  }

  #wiringAbout(name: string): Facts[] {
    const wiring = this.mentioning(name, this.#wiring()).filter(({ isWiring }) => isWiring);
    return wiring.map(wiringOf);
  }

  /** The top-level name that is exported as `name`, stars aside. */
  localOf(name: string): string | undefined {
    const exports = this.about(name).flatMap((facts) => facts.exports);
    return exports.findLast((entry) => entry.name === name)?.local;
  }

  /** The import that binds a top-level name, if one does. */
  importOf(local: string): Import | undefined {
    return this.#wiringAbout(local)
      .flatMap(({ imports }) => imports)
      .find((entry) => entry.local === local);
  }

  /** The code that defines a top-level name, with the statement that each part is in. */
  definitionsOf(local: string): { definition: Definition; facts: Facts }[] {
    const parts = this.about(local).flatMap((facts) =>
      facts.definitions.flatMap((definition) =>
        definition.name === local ? [{ definition, facts }] : [],
      ),
    );
    return parts.every(({ definition }) => definition.amends) ? [] : parts;
  }

  /** The modules whose every name this one passes on. */
  stars(): string[] {
    return [...this.#wiringWith("*"), ...this.#wiringWith("exports")].flatMap(({ stars }) => stars);
  }

  /** The statement that holds an offset. A component's first spans the whole file. */
  statementAt(offset: number): Statement | undefined {
    const { statements } = this.outline;
    const last = statements[countWhile(statements, ({ start }) => start <= offset) - 1];
    return [last, statements[0]].find(
      (each) => each && each.start <= offset && offset < each.start + each.text.length,
    );
  }

  /** The line of an offset, from 1. */
  lineAt(offset: number): number {
    return countWhile(this.#lineEnds(), (end) => end < offset) + 1;
  }
}

function countWhile<T>(sorted: T[], holds: (item: T) => boolean): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    const item = sorted[middle];
    if (item !== undefined && holds(item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
