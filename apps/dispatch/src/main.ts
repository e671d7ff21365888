import type { CommandUnknownOpts } from "@anu/cli-kit";
import { command } from "./command.ts";

export { runProgram } from "@anu/cli-kit";

/** The program of `anu-dispatch`. */
export const programFor = async (): Promise<CommandUnknownOpts> => command;
