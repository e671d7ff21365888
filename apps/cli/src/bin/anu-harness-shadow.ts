import { runProgram } from "@anu/cli-kit";
import { command } from "@anu/harness-shadow";

await runProgram(command);
