import { maskSecrets } from "@anu/workspace/hook";
import { Command, CommanderError, type CommandUnknownOpts } from "@commander-js/extra-typings";
import { asksForJson } from "./arguments.ts";
import { printLine, printNote } from "./output.ts";

/** Starts a command whose `--help` ends with examples. */
export function defineCommand(name: string, description: string, ...examples: string[]): Command {
  const lines = examples.map((example) => `  ${example}`).join("\n");
  return new Command(name)
    .description(description)
    .exitOverride()
    .showHelpAfterError("(add --help for the usage)")
    .addHelpText("after", `\n${examples.length > 1 ? "Examples" : "Example"}:\n${lines}`);
}

/** Libraries report a user's mistake as a plain `Error`; these kinds are faults of our own. */
const FAULTS = [TypeError, RangeError, ReferenceError];

/** Runs a binary's command. Whatever it throws becomes a message and exit code 2. */
export async function runProgram(program: CommandUnknownOpts): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", () => {});
  try {
    await program.parseAsync();
  } catch (thrown) {
    if (thrown instanceof CommanderError && thrown.exitCode === 0) return;
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    const message = maskSecrets(error.message.replace(/^error: /, ""));
    const isFault = FAULTS.some((fault) => error instanceof fault);
    if (!(error instanceof CommanderError)) {
      printNote(`error: ${isFault ? maskSecrets(error.stack ?? message) : message}`);
    }
    if (asksForJson(program)) printLine(JSON.stringify({ error: message }));
    process.exitCode = 2;
  }
}
