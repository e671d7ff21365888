import { cpSync } from "node:fs";
import { join } from "node:path";
import { makeRepository, type Repository } from "@anu/test-kit";
import { installPinned } from "../npm-packages.ts";

/** The npm packages that the scanner is measured on. Each ships its `src/`. */
export const CORPORA = { effect: "3.22.6", rxjs: "7.8.2", "@trpc/server": "11.37.2" };

const TSCONFIG = {
  compilerOptions: { target: "esnext", module: "preserve", strict: true, noEmit: true, types: [] },
};

/** Commits a package's `src/` to a scratch repository. Further copies go under `copy-N/`. */
export function checkOut(name: keyof typeof CORPORA, copies = 1): Repository {
  const source = join(installPinned(`${name}@${CORPORA[name]}`), name, "src");
  const repository = makeRepository({ "tsconfig.json": JSON.stringify(TSCONFIG) });
  for (let copy = 0; copy < copies; copy++) {
    const folder = join(repository.root, copy === 0 ? "" : `copy-${copy}`, "src");
    cpSync(source, folder, { recursive: true, filter: (path) => !/tsconfig.*\.json$/.test(path) });
  }
  repository.commit();
  return repository;
}
