import { type ParseArgsConfig, parseArgs } from "node:util";
import type { CommandUnknownOpts, Option } from "@commander-js/extra-typings";

type Tokens = NonNullable<ReturnType<typeof parseArgs>["tokens"]>;

function allOptions(command: CommandUnknownOpts): Option[] {
  return [...command.options, ...command.commands.flatMap(allOptions)];
}

/**
 * Tells options from their values and from operands. Commander cannot be asked: it drops the `--`,
 * and stops reading at the first mistake.
 */
function tokensOf(command: CommandUnknownOpts, args: string[]): Tokens {
  const options: ParseArgsConfig["options"] = {};
  for (const option of allOptions(command)) {
    if (!option.required) continue;
    const short = option.short?.slice(1);
    options[option.name()] = short ? { type: "string", short } : { type: "string" };
  }
  return parseArgs({ args, options, strict: false, tokens: true }).tokens;
}

/** Whether `--json` is one of the command's own options: not a value, and not after `--`. */
export function asksForJson(command: CommandUnknownOpts, args = process.argv.slice(2)): boolean {
  return tokensOf(command, args).some((token) => token.kind === "option" && token.name === "json");
}

/** The words after the `--` that ends the command's options, if there is one. */
export function wordsAfterDashes(
  command: CommandUnknownOpts,
  args = process.argv.slice(2),
): string[] | undefined {
  const dashes = tokensOf(command, args).find((token) => token.kind === "option-terminator");
  return dashes && args.slice(dashes.index + 1);
}
