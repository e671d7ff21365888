import { posix } from "node:path";
import { once } from "../../facts.ts";
import type { Language, Sighting } from "../../language.ts";
import { isInDocComment } from "./doc-comments.ts";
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
      if (isInDocComment(text, index)) continue;
      sightings.push({ specifier, ...(keyword === "from" && clauseBefore(text, index)) });
    } else if (isCall && (keyword === "import" || keyword === "require")) {
      sightings.push({ specifier, computed: true });
    }
  }
  return sightings;
}

/** What `import { a, b }` or `import * as a` takes, if that and no more stands before an offset. */
function clauseBefore(text: string, offset: number): Partial<Sighting> {
  if (!text.startsWith("} ", offset - 2)) {
    const clause = text.slice(Math.max(0, offset - 80), offset);
    return { namespace: /import(?: type)? \* as ([\w$]+) $/.exec(clause)?.[1] };
  }
  const clause = text.slice(Math.max(0, text.lastIndexOf("{", offset) - 12), offset);
  const list = /(?:import|export)(?: type)? \{([^{}/"']*)\} $/.exec(clause)?.[1];
  return { names: list?.split(/[\s,]+/) };
}

/** TypeScript and JavaScript, with the scripts of Vue and Svelte components. */
export const javascript: Language = {
  files: /\.([cm]?[jt]sx?|vue|svelte)$/,
  glance,
  isInDocs: isInDocComment,
  resolver: createResolver,
  ownSpecifier: (file) => {
    const { dir, name } = posix.parse(file);
    return name === "index" && dir ? `../${posix.basename(dir)}` : `./${name}`;
  },
  loadParser: once(async () => {
    const { outline } = await import("./outline.ts");
    // The first parse reserves memory, at which V8 collects all garbage: best while git works.
    outline("first.ts", "");
    return outline;
  }),
  starsBind: false,
};
