import { join } from "node:path";
import { readJson } from "@anu/files";
import * as z from "zod";
import type { Folder } from "../../detection/folders.ts";
import { dependenciesOf } from "../../detection/manifest.ts";
import { kindOfScript } from "./names.ts";

const tasks = z.record(z.string(), z.object({ dependsOn: z.array(z.string()).optional() }));
// Turbo 1 calls the tasks a pipeline.
const turboJson = z.object({ tasks: tasks.optional(), pipeline: tasks.optional() });

function tasksIn({ path }: Folder): z.infer<typeof tasks> {
  const config = readJson(join(path, "turbo.json"), turboJson);
  return config?.tasks ?? config?.pipeline ?? {};
}

/** Reads turbo.json, to tell which builds (as `package#script`) a package's script needs. */
export function readTurboBuilds(folders: Folder[]): (folder: Folder, script: string) => string[] {
  const idOf = ({ directory, manifest }: Folder): string =>
    directory === "." ? "//" : (manifest?.name ?? directory);
  const packages = new Map(folders.map((folder) => [idOf(folder), folder]));
  const configs = new Map(folders.map((folder) => [idOf(folder), tasksIn(folder)]));
  const shared = configs.get("//") ?? {};

  function directNeeds(task: string): string[] {
    const [name = "", script = ""] = task.split("#");
    const config = shared[task] ?? shared[script];
    const dependsOn = configs.get(name)?.[script]?.dependsOn ?? config?.dependsOn ?? [];
    return dependsOn.flatMap((need) => {
      if (need.includes("#")) return [need];
      if (!need.startsWith("^")) return [`${name}#${need}`];
      const local = dependenciesOf(packages.get(name)?.manifest).filter((each) =>
        packages.has(each),
      );
      return local.map((each) => `${each}#${need.slice(1)}`);
    });
  }

  return (folder, script) => {
    const builds: string[] = [];
    const needs = new Set(directNeeds(`${idOf(folder)}#${script}`));
    for (const task of needs) {
      const [name = "", needed = ""] = task.split("#");
      const exists = packages.get(name)?.manifest?.scripts[needed] !== undefined;
      if (exists && (kindOfScript(needed) ?? "build") === "build") builds.push(task);
      else for (const next of directNeeds(task)) needs.add(next);
    }
    return builds;
  };
}
