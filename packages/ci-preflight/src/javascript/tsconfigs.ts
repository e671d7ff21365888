import { dirname, join, resolve } from "node:path";
import { readJson } from "@anu/files";
import * as z from "zod";
import { type Folder, isBelow } from "../detection/folders.ts";

const tsconfig = z.object({
  extends: z.string().or(z.array(z.string())).default([]),
  files: z.array(z.string()).optional(),
  include: z.array(z.string()).optional(),
  references: z.array(z.object({ path: z.string() })).default([]),
});

/** A TypeScript project. Paths are absolute. */
export interface Tsconfig {
  file: string;
  references: string[];
  extends: string[];
  /** It lists no files, and so takes every file below it. */
  takesAll: boolean;
  /** It only points to other projects: `tsc --noEmit` checks nothing in it, and exits 0. */
  onlyRefers: boolean;
}

function readLeniently(file: string): z.infer<typeof tsconfig> | undefined {
  try {
    return readJson(file, tsconfig);
  } catch {
    // tsc will say what is wrong with it.
    return undefined;
  }
}

function readTsconfig(file: string): Tsconfig {
  const found = readLeniently(file) ?? tsconfig.parse({});
  const references = found.references.map(({ path }) =>
    resolve(dirname(file), path, path.endsWith(".json") ? "" : "tsconfig.json"),
  );
  const takesAll = !found.files && !found.include;
  return {
    file,
    references,
    extends: [found.extends]
      .flat()
      .map((path) => resolve(dirname(file), path.replace(/(\.json)?$/, ".json"))),
    takesAll,
    onlyRefers:
      references.length > 0 && !takesAll && !found.files?.length && !found.include?.length,
  };
}

/** A project and all that it refers to, directly or not. */
function readGraph(file: string): Tsconfig[] {
  const files = new Set([file]);
  const graph: Tsconfig[] = [];
  for (const each of files) {
    const project = readTsconfig(each);
    graph.push(project);
    for (const reference of project.references) files.add(reference);
  }
  return graph;
}

/** Finds the TypeScript projects to check from each folder, so that each is checked once. */
export function findTsconfigs(folders: Folder[]): { folder: Folder; projects: Tsconfig[] }[] {
  const holders = folders.filter(({ names }) => names.includes("tsconfig.json"));
  const graphs = holders
    // Within a package, a further tsconfig.json is there for the editor.
    .filter(
      (folder) =>
        folder.manifest ||
        !holders.some(
          (outer) =>
            !outer.manifest?.workspaces.length &&
            outer.manifest &&
            isBelow(folder.directory, outer.directory),
        ),
    )
    .map((folder) => ({ folder, projects: readGraph(join(folder.path, "tsconfig.json")) }));
  const bases = new Set(
    graphs.flatMap(({ projects }) => projects.flatMap((project) => project.extends)),
  );
  const taken = new Set<string>();
  const take = ({ file, onlyRefers, takesAll }: Tsconfig): boolean => {
    // Shared settings at the top of a monorepo would check every package under the wrong options.
    const isOnlyBase =
      takesAll &&
      bases.has(file) &&
      graphs.some(({ folder }) => isBelow(folder.path, dirname(file)));
    if (onlyRefers || isOnlyBase || taken.has(file)) return false;
    taken.add(file);
    return true;
  };
  return graphs
    .map(({ folder, projects }) => ({ folder, projects: projects.filter(take) }))
    .filter(({ projects }) => projects.length > 0);
}
