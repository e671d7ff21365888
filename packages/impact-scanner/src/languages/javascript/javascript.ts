import { posix } from "node:path";
import type { Language, Sighting } from "../../language.ts";
import { createResolver } from "./resolve.ts";

const GAP = String.raw`(?:\s|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/|//[^\n]*\n)*`;
const KEYWORD = "from|import|require|module|mock|doMock|requireActual|importActual";
const IMPORTS = new RegExp(
  String.raw`\b(${KEYWORD})\b${GAP}(?:(\()${GAP})?(?:(["'\`])((?:(?!\3|\$\{).)*)(\3(?!\s*\+))?)?`,
  "g",
);

function glance(text: string): Sighting[] {
  const sightings: Sighting[] = [];
  for (const match of text.matchAll(IMPORTS)) {
    const { index, 1: keyword, 2: isCall, 4: specifier = "", 5: isClosed } = match;
    if (isClosed) {
      const takes = keyword === "from" && listsNames(text, index) ? "names" : "module";
      sightings.push({ specifier, takes });
    } else if (isCall && (keyword === "import" || keyword === "require")) {
      sightings.push({ specifier, takes: "computed" });
    }
  }
  return sightings;
}

/** Whether `import { a, b }` and nothing more stands before an offset. */
function listsNames(text: string, offset: number): boolean {
  if (!text.startsWith("} ", offset - 2)) return false;
  const clause = text.slice(Math.max(0, text.lastIndexOf("{", offset) - 12), offset);
  return /(?:import|export)(?: type)? \{[^{}/]*\} $/.test(clause);
}

/** TypeScript and JavaScript, with the scripts of Vue and Svelte components. */
export const javascript: Language = {
  files: /\.([cm]?[jt]sx?|vue|svelte)$/,
  glance,
  resolver: createResolver,
  ownSpecifier: (file) => {
    const { dir, name } = posix.parse(file);
    return name === "index" && dir ? `../${posix.basename(dir)}` : `./${name}`;
  },
  loadParser: async () => (await import("./outline.ts")).outline,
  starsBind: false,
};
