import { commandsPage } from "./commands.ts";
import { configPage, jsonSchema } from "./config.ts";
import { picture } from "./picture.ts";
import { rulesPage } from "./rules.ts";

/** Every generated file, by its path from the repository's root. */
export async function generatedFiles(): Promise<Record<string, string>> {
  return {
    "docs/reference/commands.md": `${await commandsPage()}\n`,
    "docs/reference/config.md": `${configPage()}\n`,
    "docs/reference/output.svg": `${await picture()}\n`,
    "docs/reference/rules.md": `${rulesPage()}\n`,
    "packages/gate-config/gate-config.schema.json": `${JSON.stringify(jsonSchema(), null, 2)}\n`,
  };
}
