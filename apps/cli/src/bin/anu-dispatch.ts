import { runProgram } from "@anu/cli-kit";
import { command } from "@anu/dispatch";

await runProgram(command);
