import { existsSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";

/** Installs a pinned package, such as `effect@3.22.6`, outside the repository; gives its `node_modules`. */
export function installPinned(specifier: string): string {
  const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "anu-scripts");
  const folder = join(cache, specifier.replaceAll("/", "+"));
  if (!existsSync(folder)) {
    mkdirSync(cache, { recursive: true });
    const staging = mkdtempSync(`${folder}-`);
    writeFileSync(join(staging, "package.json"), "{}");
    execaSync("npm", ["install", "--no-audit", "--no-fund", specifier], { cwd: staging });
    renameSync(staging, folder);
  }
  return join(folder, "node_modules");
}
