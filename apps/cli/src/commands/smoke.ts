import {
  colour,
  defineCommand,
  jsonOption,
  oneLine,
  printResult,
  withProgress,
} from "@anu/cli-kit";
import { runSmoke, type Smoke } from "@anu/setup";
import { HOOK_BINARY } from "../setup/installation.ts";

function describe({ pass, criteria, workspace }: Smoke): string {
  const lines = criteria.map(
    ({ id, pass, detail }) =>
      `${id.padEnd(6)} ${pass ? colour.green("PASS") : colour.red("FAIL")}  ${oneLine(detail, 400)}`,
  );
  const kept = workspace ? ` Its markers are in ${workspace}.` : "";
  return `${lines.join("\n")}\n\nThe smoke plan ${pass ? "passed" : "failed"}.${kept}`;
}

export const command = defineCommand(
  "smoke",
  "Run the smoke plan through the real hook, in a scratch workspace",
  "anu smoke --json",
)
  .option("--keep", "keep the scratch workspace, to read its markers")
  .addOption(jsonOption)
  .action(async (options) => {
    const result = await withProgress("Calling the hook", () => runSmoke(HOOK_BINARY, options));
    printResult(options, result, describe, !result.pass);
  });
