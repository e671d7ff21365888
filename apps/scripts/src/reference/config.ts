import { configSchema } from "@anu/gate-config";
import * as z from "zod";
import { markdownTable, pageHead } from "./markdown.ts";

type Schema = z.core.JSONSchema.JSONSchema;

/** The JSON Schema of the configuration, for editors. */
export function jsonSchema(): Schema {
  return z.toJSONSchema(configSchema, { io: "input", target: "draft-7" });
}

function schemas(...values: unknown[]): Schema[] {
  return values.flat().filter((value): value is Schema => typeof value === "object" && !!value);
}

function typeOf(schema: Schema): string {
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (choices) return choices.map((choice) => `\`${JSON.stringify(choice)}\``).join(", ");
  const kinds = schemas(schema.anyOf, schema.oneOf).map(typeOf);
  if (kinds.length > 0) return [...new Set(kinds)].join(" or ");
  return schema.type === "array" ? "list" : String(schema.type);
}

function rowsOf(path: string, schema: Schema): string[][] {
  const isSet = schema.default !== undefined && !schema.properties;
  const row = [
    `\`${path}\``,
    typeOf(schema),
    isSet ? `\`${JSON.stringify(schema.default)}\`` : "",
    schema.description ?? "",
  ];
  return [...(schema.properties && !schema.description ? [] : [row]), ...rowsUnder(path, schema)];
}

function rowsUnder(path: string, schema: Schema): string[][] {
  return [
    ...Object.entries(schema.properties ?? {}).flatMap(([key, value]) =>
      schemas(value).flatMap((each) => rowsOf(`${path}.${key}`, each)),
    ),
    ...schemas(schema.items).flatMap((each) => rowsUnder(`${path}[]`, each)),
    ...schemas(schema.additionalProperties).flatMap((each) => rowsUnder(`${path}.<name>`, each)),
    ...schemas(schema.anyOf, schema.oneOf).flatMap((each) => {
      const [kind] = schemas(each.properties?.kind);
      return rowsUnder(kind ? path.replace(/\[\]$/, `[${kind.const}]`) : path, each);
    }),
  ];
}

/** The reference of the configuration file. */
export function configPage(): string {
  const intro = `One file, \`.anu/config/gate-config.json\`, configures everything, and \`{}\` is valid. It may hold
comments. An unknown key is an error that suggests the nearest known one. Durations are in seconds
unless the key says otherwise. Secrets are named by environment variable or file, never stored here.

For completion in an editor, point \`$schema\` at \`dist/gate-config.schema.json\` in \`@anu/cli\`.`;
  const rows = Object.entries(jsonSchema().properties ?? {}).flatMap(([key, value]) =>
    schemas(value).flatMap((each) => rowsOf(key, each)),
  );
  const distinct = [...new Map(rows.map((row) => [row.join(), row])).values()];
  const table = markdownTable(["Key", "Type", "Default", "Meaning"], distinct);
  return `${pageHead("Configuration", intro)}\n\n${table}`;
}
