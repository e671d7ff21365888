import { defineCommand, runProgram } from "@anu/cli-kit";
import manifest from "../../package.json" with { type: "json" };
import { COMMAND_GROUPS } from "../command-list.ts";

const program = defineCommand("anu", manifest.description, "anu init")
  .version(manifest.version)
  .helpCommand(false)
  .enablePositionalOptions();

const entries = Object.entries(COMMAND_GROUPS).flatMap(([group, commands]) =>
  Object.entries(commands).map(([name, load]) => ({ group, name, load })),
);
// Only the help, and the suggestion after a typing mistake, need every command.
const wanted = entries.filter(({ name }) => name === process.argv[2]);
for (const { group, name, load } of wanted.length > 0 ? wanted : entries) {
  program.addCommand((await load()).command.name(name).helpGroup(`${group}:`));
}
await runProgram(program);
