import { runProgram } from "@anu/cli-kit";
import { command } from "./command.ts";

/** Runs `anu-dispatch`. `onSuccess` follows a real run, and neither `--help` nor an error. */
export function main(onSuccess: () => void): Promise<void> {
  return runProgram(command.hook("postAction", onSuccess));
}
