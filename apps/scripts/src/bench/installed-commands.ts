import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "unbash";

/** A command that someone wrote for real use, and where. */
export interface Sample {
  command: string;
  source: string;
}

const DPKG = "/var/lib/dpkg/info";

function shellScript(file: string): string | undefined {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > 200_000) return undefined;
  const text = readFileSync(file, "utf8");
  return /^#! ?\/(?:usr\/)?bin\/(?:env )?(?:ba|da)?sh\b/.test(text) ? text : undefined;
}

/** A script's top-level commands. A function's body counts too, since only a call would show it. */
function commandsIn(script: string): string[] {
  return parse(script).commands.map(({ command, pos, end }, index, all) => {
    // A here-document's text lies after the end of its command.
    const hasDocument = script.slice(pos, end).includes("<<");
    const start = command.type === "Function" ? command.body.pos : pos;
    return script.slice(start, hasDocument ? all[index + 1]?.pos : end);
  });
}

/** The commands in the shell scripts of the installed Debian packages. */
export function debianCommands(): Sample[] {
  const names = existsSync(DPKG) ? readdirSync(DPKG) : [];
  const files = names.flatMap((name) =>
    name.endsWith(".list")
      ? readFileSync(join(DPKG, name), "utf8")
          .split("\n")
          .filter((file) => /\/s?bin\/|\/libexec\/|\/git-core\/|^\/etc\/|\.sh$/.test(file))
      : join(DPKG, name),
  );
  return files.flatMap((source) =>
    commandsIn(shellScript(source) ?? "").map((command) => ({ command, source })),
  );
}

/** The `scripts` of the npm packages in a `node_modules` folder. */
export function npmCommands(folder: string): Sample[] {
  const manifests = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    /(?:^|node_modules\/)(?:@[^/]+\/)?[^/]+\/package\.json$/.test(path),
  );
  return manifests.flatMap((path) => {
    const { name, scripts = {} } = JSON.parse(readFileSync(join(folder, path), "utf8"));
    const own = name?.startsWith("@anu/") ? [] : Object.values(scripts);
    return own.map((command) => ({ command: String(command), source: `npm ${name}` }));
  });
}
