export type { Setting, StatusRead, Task } from "./call/situation.ts";
export { answerHook, type Host } from "./guard/answer.ts";
export { findTask } from "./guard/task.ts";
export { warmUp } from "./guard/warm-up.ts";
export { failingExamples } from "./judge/examples.ts";
export { type Judgement, judgeCall, type Match } from "./judge/judge.ts";
export { inKst, markerOf } from "./judge/marker.ts";
export { RULES, rulesOf } from "./rules/list.ts";
export type { Rule, Verdict } from "./rules/rule.ts";
