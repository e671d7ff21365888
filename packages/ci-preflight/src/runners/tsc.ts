import { dirname, join, resolve } from "node:path";
import { tryGit } from "@anu/git-changes";
import { parseTsconfig } from "get-tsconfig";
import type { Folder } from "../detection/folders.ts";
import { dependenciesOf } from "../detection/manifest.ts";
import { CHECK_PROJECTS } from "../javascript/check-projects.ts";
import { findInstalled, withTool } from "../javascript/tools.ts";
import { findTsconfigs, type Tsconfig } from "../javascript/tsconfigs.ts";
import type { Check, Plan, Report } from "../runner.ts";

const ERROR = /^(?:(.+)\((\d+),\d+\): )?error (TS\d+): (.*(?:\n +.*)*)/gm;
const NO_INPUTS = ["TS18002", "TS18003"];

function read(output: string): Report {
  // Projects that share a file each report its errors.
  const errors = new Map(Array.from(output.matchAll(ERROR), (match) => [match[0], match]));
  const all = Array.from(errors.values(), ([, file, line, name = "", message = ""]) => ({
    name,
    file,
    line: line ? Number(line) : undefined,
    message,
  }));
  const failures = all.filter(({ name }) => !NO_INPUTS.includes(name));
  const isEmpty = all.length > 0 && failures.length === 0;
  return {
    failures,
    ...(isEmpty && { inconclusive: "a tsconfig includes no file; check its `include`" }),
  };
}

function run(program: string, ...args: string[]): Plan {
  return { kind: "run", program, args, read };
}

/** tsc cannot read .vue files, and would fail on each import of one. */
function checkerOf(folder: Folder): string {
  return dependenciesOf(folder.manifest).includes("vue-tsc") ? "vue-tsc" : "tsc";
}

function checkOne(folder: Folder, { file }: Tsconfig, scratch: string): Plan {
  // Even under --noEmit, an incremental or composite project writes its build info.
  const elsewhere = ["--incremental", "--tsBuildInfoFile", join(scratch, "tsbuildinfo")];
  const flags = ["--noEmit", "--emitDeclarationOnly", "false", "--pretty", "false", ...elsewhere];
  return withTool(folder, checkerOf(folder), (program) =>
    run(program, "--project", file, ...flags),
  );
}

async function buildsOutOfSight({ file }: Tsconfig): Promise<boolean> {
  const { outDir, noEmit } = parseTsconfig(file).compilerOptions ?? {};
  if (noEmit || !outDir) return Boolean(noEmit);
  const folder = dirname(file);
  return (await tryGit(folder, ["check-ignore", `${resolve(folder, outDir)}/`])) !== undefined;
}

async function buildAll(folder: Folder, projects: Tsconfig[]): Promise<Plan> {
  if ((await Promise.all(projects.map(buildsOutOfSight))).includes(false)) {
    const reason =
      "these projects can only be checked by building them; give each an `outDir` that git ignores";
    return { kind: "unavailable", reason };
  }
  return withTool(folder, checkerOf(folder), (program) =>
    run(program, "--build", "--pretty", "false"),
  );
}

function plansFor(folder: Folder, projects: Tsconfig[]): Check["plan"][] {
  const areLinked = projects.some(({ references }) => references.length > 0);
  // TypeScript 7 and vue-tsc have no compiler to load as a module.
  const compiler =
    checkerOf(folder) === "tsc" && findInstalled(folder, "typescript/lib/typescript.js");
  if (compiler && (areLinked || projects.length > 1)) {
    const files = projects.map(({ file }) => file);
    return [
      () =>
        withTool(folder, "tsc", () =>
          run(process.execPath, "--eval", CHECK_PROJECTS, compiler, ...files),
        ),
    ];
  }
  if (areLinked) return [() => buildAll(folder, projects)];
  return projects.map(
    (project) =>
      ({ scratch }) =>
        checkOne(folder, project, scratch),
  );
}

/** The type checker, for every tsconfig.json and the projects that it refers to. */
export const tsc = (folders: Folder[]): Check[] =>
  findTsconfigs(folders).flatMap(({ folder, projects }) =>
    plansFor(folder, projects).map((plan) => ({
      name: "tsc",
      kind: "types",
      directory: folder.directory,
      plan,
    })),
  );
