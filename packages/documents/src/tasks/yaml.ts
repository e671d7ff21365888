import { FAILSAFE_SCHEMA, load, YAMLException } from "js-yaml";

/** Reads YAML with every value as text, so that `task_id: 554.10` keeps its last digit. */
export function readYaml(text: string, file: string, firstLine: number): unknown {
  try {
    return load(
      text.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length)),
      {
        schema: FAILSAFE_SCHEMA,
      },
    );
  } catch (cause) {
    if (!(cause instanceof YAMLException)) throw cause;
    const line = firstLine + (cause.mark?.line ?? 0) + 1;
    const fix = /alias|tag/.test(cause.reason) ? "put that value in quotes" : "mend that line";
    throw new Error(`${file}:${line}: not valid YAML (${cause.reason}); ${fix}`, { cause });
  }
}
