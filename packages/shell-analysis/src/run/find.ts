import { UNKNOWN } from "../values.ts";

/** What a `find` command selects, and what it does with it. */
export interface Search {
  /** Globs where nothing narrows the search or one name does; else paths with an unknown part. */
  matches: string[];
  deletes: boolean;
  commands: string[][];
}

/** Arguments that leave out no file, and how many values each takes. */
const NO_FILTER: Record<string, number> = {
  "-delete": 0,
  "-depth": 0,
  "-maxdepth": 1,
  "-mindepth": 1,
  "-mount": 0,
  "-print": 0,
  "-print0": 0,
  "-xdev": 0,
};

const NOT_DEPENDENCIES = / ?(?:-not|!) -path \S*node_modules\S* ?/;

/** Reads find's arguments, which follow no other program's rules. */
export function readFind(allArgs: string[]): Search {
  const args = allArgs.filter((arg) => !/^-[HLPE]$/.test(arg));
  let index = args.findIndex((arg) => /^[-(!]/.test(arg));
  if (index < 0) index = args.length;
  const starts = index > 0 ? args.slice(0, index) : ["."];
  const commands: string[][] = [];
  const filters: string[] = [];
  let type = "";
  for (; index < args.length; index++) {
    const arg = args[index] ?? "";
    if (/^-(?:exec|ok)(?:dir)?$/.test(arg)) {
      const command: string[] = [];
      while (++index < args.length && !/^[;+]$/.test(args[index] ?? "")) {
        command.push(args[index] ?? "");
      }
      commands.push(command);
    } else if (arg === "-type") type = args[++index] ?? "";
    else if (Object.hasOwn(NO_FILTER, arg)) index += NO_FILTER[arg] ?? 0;
    else filters.push(arg);
  }
  // Leaving out the dependencies makes no difference to what is found in the project itself.
  const given = filters.join(" ");
  const filter = given.includes("node_modules") ? given.replace(NOT_DEPENDENCIES, "") : given;
  const skipsTop = args.some((arg, at) => arg === "-mindepth" && Number(args[at + 1]) > 1);
  const oneName = skipsTop ? undefined : /^-i?name (\S+)$/.exec(filter)?.[1];
  const isDeep = !args.includes("-maxdepth");
  const takesAll =
    (filters.length === 0 || filter === "-name *") && (isDeep ? /^[fd]?$/ : /^d?$/).test(type);
  const everything = isDeep ? "**" : "*";
  const name = takesAll ? everything : (oneName ?? UNKNOWN);
  return {
    matches: starts.map((start) => `${start}/${name}`),
    // Only empty folders can be deleted this way.
    deletes: args.includes("-delete") && type !== "d",
    commands,
  };
}
