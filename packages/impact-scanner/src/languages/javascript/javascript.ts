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
      sightings.push({
        specifier,
        names: keyword === "from" ? namesBefore(text, index) : undefined,
      });
    } else if (isCall && (keyword === "import" || keyword === "require")) {
      sightings.push({ specifier, computed: true });
    }
  }
  return sightings;
}

/** The words in the braces, if `import { a, b }` and nothing more stands before an offset. */
function namesBefore(text: string, offset: number): string[] | undefined {
  if (!text.startsWith("} ", offset - 2)) return undefined;
  const clause = text.slice(Math.max(0, text.lastIndexOf("{", offset) - 12), offset);
  return /(?:import|export)(?: type)? \{([^{}/"']*)\} $/.exec(clause)?.[1]?.split(/[\s,]+/);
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
