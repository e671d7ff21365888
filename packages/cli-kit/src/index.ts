export { Argument, type CommandUnknownOpts, Option } from "@commander-js/extra-typings";
export { defineCommand, runProgram } from "./command.ts";
export {
  configOf,
  jsonOption,
  optionalWorkspace,
  positiveNumber,
  workspaceOf,
  workspaceOption,
} from "./options.ts";
export { colour, counted, oneLine, printLine, printNote, printResult, table } from "./output.ts";
export { withProgress } from "./progress.ts";
export { baseOption, projectOf, projectRootOption, taskIdOption } from "./project.ts";
