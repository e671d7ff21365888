export { type CheckOptions, checkChange, type Progress } from "./check-change.ts";
export type { ChangedTest, Item, OldTests, Proof, Ran } from "./proof.ts";
