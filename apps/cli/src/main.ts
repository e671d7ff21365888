import { type CommandUnknownOpts, defineCommand } from "@anu/cli-kit";
import type { Job } from "@anu/processes";
import manifest from "../package.json" with { type: "json" };
import { COMMAND_GROUPS } from "./command-list.ts";

export { runProgram } from "@anu/cli-kit";

/** The binaries that are one of `anu`'s commands by another name. */
const ALIASES: Record<string, string> = {
  "anu-dispatch": "dispatch",
  "anu-finish-task": "finish",
  "anu-harness-shadow": "harness-shadow",
};

/** The program of a binary, with only the command that it was asked to run. */
export async function programFor(binary: string): Promise<CommandUnknownOpts> {
  const entries = Object.entries(COMMAND_GROUPS).flatMap(([group, commands]) =>
    Object.entries(commands).map(([name, load]) => ({ group, name, load })),
  );
  const wanted = entries.find(({ name }) => name === (ALIASES[binary] ?? process.argv[2]));
  if (wanted && binary in ALIASES) return (await wanted.load()).command;
  const program = defineCommand("anu", manifest.description, "anu init")
    .version(manifest.version)
    .helpCommand(false)
    .enablePositionalOptions();
  // Only the help, and the suggestion after a typing mistake, need every command.
  for (const { group, name, load } of wanted ? [wanted] : entries) {
    program.addCommand((await load()).command.name(name).helpGroup(`${group}:`));
  }
  return program;
}

/** What `anu` does in the background. */
export async function loadJobs(): Promise<readonly Job[]> {
  const { JOBS } = await import("./jobs.ts");
  return JOBS;
}
