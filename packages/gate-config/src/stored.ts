import * as z from "zod";
import { type Config, configSchema } from "./schema/config.ts";

function removeKey(value: unknown, path: PropertyKey[], key: string): boolean {
  if (typeof value !== "object" || value === null) return false;
  const [next, ...rest] = path;
  if (next !== undefined) return removeKey(Reflect.get(value, next), rest, key);
  return Object.hasOwn(value, key) && Reflect.deleteProperty(value, key);
}

function withoutUnknownKeys(stored: unknown): unknown {
  const issues = configSchema.safeParse(stored).error?.issues ?? [];
  const copy = structuredClone(stored);
  const removed = issues
    .filter((issue) => issue.code === "unrecognized_keys")
    .flatMap(({ path, keys }) => keys.filter((key) => removeKey(copy, path, key)));
  // Some checks run only once the rest of their section is right.
  return removed.length > 0 ? withoutUnknownKeys(copy) : copy;
}

/**
 * A configuration that ANU stored in a record. An unknown key there is no typing mistake: another
 * release wrote it, so it is passed over.
 */
export const storedConfigSchema: z.ZodType<Config> = z.union([
  configSchema,
  z.preprocess(withoutUnknownKeys, configSchema),
]);
