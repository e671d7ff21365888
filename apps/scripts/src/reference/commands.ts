import { makeFolder, runBinary } from "@anu/test-kit";
import { fenced, pageHead } from "./markdown.ts";

/** The help of a command, then that of each subcommand which it lists. */
async function helpOf(binary: string, words: string[], cwd: string): Promise<string[]> {
  const { stdout } = await runBinary(binary, [...words, "--help"], { cwd });
  const lists = stdout
    .split("\n\n")
    .filter((part) => !/^(?:Usage|Arguments|Options|Example)/.test(part));
  const names = lists.flatMap((list) => list.match(/(?<=^ {2})(?!help\b)[a-z][\w-]*/gm) ?? []);
  const pages = [`## ${[binary, ...words].join(" ")}`, fenced("text", [stdout])];
  for (const name of names) pages.push(...(await helpOf(binary, [...words, name], cwd)));
  return pages;
}

/** The reference of the commands, from the built binaries. */
export async function commandsPage(): Promise<string> {
  const intro = `Exit code 0 means fine, perhaps with warnings; 1 means that the check found something that blocks;
2 means that it could not run. Results go to stdout and progress to stderr. \`--json\` prints exactly
one JSON document, which is \`{"error": "…"}\` on exit 2. \`anu-dispatch\`, \`anu-finish-task\` and
\`anu-harness-shadow\` are \`anu dispatch\`, \`anu finish\` and \`anu harness-shadow\` by other names.`;
  const cwd = makeFolder();
  const pages = [...(await helpOf("anu", [], cwd)), ...(await helpOf("anu-hook", [], cwd))];
  return [pageHead("Commands", intro), ...pages].join("\n\n");
}
