export { watchTask } from "./after-exit.ts";
export { duration } from "./duration.ts";
export type { Evidence } from "./evidence/evidence.ts";
export { redispatchCommand } from "./findings/build.ts";
export { describeFinding } from "./findings/describe.ts";
export { judgeTasks, type TaskVerdict } from "./judge.ts";
export { acknowledgeTask, escalateTask, supersedeTask } from "./marks.ts";
export { type Pass, type PassOptions, runPass } from "./pass.ts";
export { type Judgement, judgeTask, type Verdict } from "./verdicts.ts";
