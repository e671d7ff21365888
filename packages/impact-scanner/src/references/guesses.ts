import type { Subject } from "../changes/changed-symbols.ts";
import { addTo } from "../groups.ts";
import { type ImportGraph, isOpenEnded } from "../import-graph.ts";
import { languageOf } from "../languages/list.ts";
import { inlineUses } from "../module.ts";
import type { SourceTree } from "../source-tree.ts";
import { WORDS } from "../words.ts";
import type { Hit } from "./search.ts";

const OTHER_CODE =
  /\.(astro|c|cc|cpp|cs|dart|ejs|go|hbs|html?|ipynb|j2|java|jinja2?|kt|mdx|php|pyx|rb|rs|sh|swift)$/;

function groupBy(subjects: Subject[], key: "file" | "symbol"): Map<string, Subject[]> {
  const groups = new Map<string, Subject[]>();
  for (const subject of subjects) addTo(groups, subject[key], subject);
  return groups;
}

/** Finds the imports, with a specifier made at run time, that could be of a subject's file. */
export async function* findComputedImports(
  tree: SourceTree,
  graph: ImportGraph,
  subjects: Subject[],
): AsyncGenerator<Hit> {
  for (const [definedIn, all] of groupBy(subjects, "file")) {
    for (const edge of graph.computedEdgesTo(definedIn)) {
      const { importer: file, specifier } = edge;
      const text = tree.read(file) ?? "";
      // An import that could be of any file says nothing, unless the name is there too.
      const words = isOpenEnded(edge) && new Set(text.match(WORDS));
      const named = all.filter(
        ({ symbol }) => !words || (symbol !== "default" && words.has(symbol)),
      );
      const module = named.length > 0 && (await tree.visit(file, text));
      if (!module) continue;
      const uses = await tree.guard(
        file,
        async () =>
          module
            .importing(specifier, ({ computed }) => computed === true)
            .flatMap(({ statement }) => inlineUses(statement, specifier)),
        [],
      );
      const use = uses.find(({ computed }) => computed);
      if (!use) continue;
      const line = module.lineAt(use.offset);
      yield* named.map((subject) => ({ subject, file, line, doubt: "a computed import" }));
    }
  }
}

/** Finds the subjects' names in code of other languages, which may call them by some bridge. */
export async function* findForeignNames(
  tree: SourceTree,
  subjects: Subject[],
): AsyncGenerator<Hit> {
  const named = subjects.filter(({ symbol, isHidden }) => symbol !== "default" && !isHidden);
  const byName = groupBy(named, "symbol");
  const languages = [...new Set(named.map(({ module }) => module.language))];
  for (const file of tree.present) {
    const language = languageOf(file);
    const isCode = language !== undefined || OTHER_CODE.test(file);
    if (!isCode || languages.every((each) => each === language)) continue;
    await tree.pace();
    const text = tree.tryRead(file);
    if (typeof text !== "string") continue;
    const seen = new Set<string>();
    for (const [index, line] of text.split("\n").entries()) {
      for (const word of line.match(WORDS) ?? []) {
        if (!byName.has(word) || seen.has(word)) continue;
        seen.add(word);
        for (const subject of byName.get(word) ?? []) {
          if (subject.module.language === language) continue;
          yield { subject, file, line: index + 1, doubt: "the same name in another language" };
        }
      }
    }
  }
}
