import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { defaultConfig } from "@anu/gate-config";
import { type Files, makeRepository, REPOSITORY_ROOT, type Repository } from "@anu/test-kit";

export const SETTINGS = defaultConfig().gates.ci_preflight;

/** A repository that has the real tsc and vitest installed. */
export function makeProject(files: Files): Repository {
  const repository = makeRepository({ ".gitignore": "node_modules\n", ...files });
  symlinkSync(join(REPOSITORY_ROOT, "node_modules"), join(repository.root, "node_modules"));
  return repository;
}
