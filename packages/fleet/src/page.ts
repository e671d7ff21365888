import { statSync } from "node:fs";
import { resolve } from "node:path";
import { writeText } from "@anu/files";
import type { Config } from "@anu/gate-config";
import { loadSecrets, type Workspace } from "@anu/workspace";
import { renderPage } from "./page/document.ts";
import { readFacts } from "./page/facts.ts";

/** Writes the status, the timeline and the audit as one page that makes no network request. */
export async function writePage(workspace: Workspace, config: Config, file: string): Promise<void> {
  if (statSync(resolve(file), { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${resolve(file)}: is a folder; name a file, such as status.html`);
  loadSecrets(workspace);
  writeText(file, renderPage(await readFacts(workspace, config)));
}
