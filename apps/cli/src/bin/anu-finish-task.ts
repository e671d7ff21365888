import { runProgram } from "@anu/cli-kit";
import { command } from "@anu/finish-task";

await runProgram(command);
