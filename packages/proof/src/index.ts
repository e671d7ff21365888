export { type CheckOptions, checkChange, checkWithoutBase, type Progress } from "./check-change.ts";
export type { ChangedTest, Item, OldTests, Proof, ProofWithoutScan, Ran } from "./proof.ts";
