import { messageOf } from "@anu/files";
/** One finding of `anu doctor`. Whatever is not fine comes with its fix. */
export type Check = { name: string; detail: string } & (
  | { status: "ok" }
  | { status: "warn" | "fail"; fix: string }
);

/** Makes some checks. If they cannot be made, that is a failure, whose fix is in the error. */
export async function attemptChecks(
  name: string,
  make: () => Check[] | Promise<Check[]>,
): Promise<Check[]> {
  try {
    return await make();
  } catch (error) {
    return messageOf(error)
      .split("\n")
      .map((line) => {
        const [, detail = line, fix = "mend that"] = /^(.*); (.*)$/.exec(line) ?? [];
        return { name, status: "fail", detail, fix: fix.charAt(0).toUpperCase() + fix.slice(1) };
      });
  }
}
