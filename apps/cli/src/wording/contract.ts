import { colour, oneLine } from "@anu/cli-kit";
import type { ContractVerdict } from "@anu/watcher-contract";

/** Each check of a contract, and whether it is valid. */
export function describeContract({ valid, fail_id, checks }: ContractVerdict): string {
  // A file that cannot be read fails every check for the one reason.
  const distinct = checks.filter(({ detail }, index) => detail !== checks[index - 1]?.detail);
  const lines = distinct.map(
    ({ id, pass, detail }) =>
      `${pass ? colour.green("pass") : colour.red("FAIL")}  ${id.padEnd(5)}  ${oneLine(detail, 400)}`,
  );
  return [
    ...lines,
    valid ? "The contract is valid." : `The contract is not valid (${fail_id}).`,
  ].join("\n");
}
