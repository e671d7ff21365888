import type { CommandUnknownOpts } from "@anu/cli-kit";
import type { Job } from "@anu/processes";
import { command } from "./command.ts";

export { runProgram } from "@anu/cli-kit";

/** The program of `anu-dispatch`. */
export const programFor = async (): Promise<CommandUnknownOpts> => command;

/** What `anu-dispatch` does in the background. */
export async function loadJobs(): Promise<readonly Job[]> {
  const { DISPATCH_JOBS } = await import("@anu/dispatcher/launch");
  return DISPATCH_JOBS;
}
