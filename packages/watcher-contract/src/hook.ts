export { checkContract } from "./contract/check.ts";
export {
  type ContractUse,
  type ContractVerdict,
  type FailId,
  judgeContract,
} from "./contract/judge.ts";
