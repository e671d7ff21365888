export { checkContract } from "./contract/check.ts";
export {
  type ContractUse,
  type ContractVerdict,
  type FailId,
  judgeContract,
} from "./contract/judge.ts";
export { LONGEST_TTL, TERMINAL_STATES, type TerminalState } from "./contract/terms.ts";
