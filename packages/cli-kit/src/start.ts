import { loadBundle } from "@anu/processes/code-cache";
import { type Job, runRequestedJob } from "@anu/processes/jobs";
import type { CommandUnknownOpts } from "@commander-js/extra-typings";

/** Differs for each build. The bundler fills it in. */
declare const BUILD_ID: string;

/** What an app's `main.ts` exports. */
interface App {
  loadJobs?(): Promise<readonly Job[]>;
  programFor(binary: string): Promise<CommandUnknownOpts>;
  runProgram(program: CommandUnknownOpts): Promise<void>;
}

/** Runs one of an app's binaries. Each command keeps a code cache of just what it uses. */
export async function start(binary: string): Promise<void> {
  const command = binary === "anu" ? `anu-${process.argv[2]?.replace(/\W/g, "-")}` : binary;
  const { exports: app, saveCache } = loadBundle<App>(
    __dirname,
    { use: command, build: BUILD_ID },
    require,
  );
  if (app?.loadJobs && (await runRequestedJob(app.loadJobs))) return saveCache();
  // The hook follows a real run, and neither `--help` nor an error.
  const program = await app?.programFor(binary);
  if (program) await app?.runProgram(program.hook("postAction", () => saveCache()));
}
