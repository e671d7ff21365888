import { writeText } from "@anu/files";
import type { Config } from "@anu/gate-config";
import type { Workspace } from "@anu/workspace";
import { renderPage } from "./page/document.ts";
import { readFacts } from "./page/facts.ts";

/** Writes the status, the timeline and the audit as one page that makes no network request. */
export async function writePage(workspace: Workspace, config: Config, file: string): Promise<void> {
  writeText(file, renderPage(await readFacts(workspace, config)));
}
