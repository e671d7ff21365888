import { type ChangeRequest, readChange } from "../src/index.ts";

/** A change as lines of status and path. */
export async function changed(request: ChangeRequest): Promise<string[]> {
  return (await readChange(request)).files.map(({ status, path }) => `${status} ${path}`);
}
