export { chooseAssertions, failsOnHttpError, warningsAbout } from "./choosing/choose.ts";
export { type AssertionOutcome, runAssertion } from "./run.ts";
export { type AssertionPolicy, type Vetting, vetAssertion } from "./vetting/vet.ts";
