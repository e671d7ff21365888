import type { Runner } from "../runner.ts";

/** A `package.json` that does not parse may hide a runner, so it warns in that runner's place. */
export const brokenManifests: Runner = (folders) =>
  folders.flatMap(({ directory, manifest }) => {
    const reason = manifest?.problem;
    return reason
      ? [{ name: "package.json", directory, plan: () => ({ kind: "unavailable", reason }) }]
      : [];
  });
