import type { Folder } from "../detection/folders.ts";
import type { Check } from "../runner.ts";

/** A `package.json` that does not parse may hide a runner, so it warns in that runner's place. */
export const brokenManifests = (folders: Folder[]): Check[] =>
  folders.flatMap(({ directory, manifest }) => {
    const reason = manifest?.problem;
    return reason
      ? [
          {
            name: "package.json",
            kind: "command",
            directory,
            plan: () => ({ kind: "unavailable", reason }),
          },
        ]
      : [];
  });
