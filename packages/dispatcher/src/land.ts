export { type Landing, type LandingOptions, landTask } from "./landing/land.ts";
export { type LandingPlan, planLanding, type Refusal } from "./landing/plan.ts";
export { openPullRequest } from "./landing/pull-request.ts";
