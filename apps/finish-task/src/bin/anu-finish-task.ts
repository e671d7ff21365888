import { runProgram } from "@anu/cli-kit";
import { command } from "../command.ts";

await runProgram(command);
