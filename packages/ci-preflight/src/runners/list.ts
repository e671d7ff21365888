import { javascript } from "../javascript/runner.ts";
import type { Runner } from "../runner.ts";
import { OTHER_LANGUAGES } from "./other-languages.ts";

/** Every runner, in the order in which results are shown. */
export const RUNNERS: readonly Runner[] = [javascript, ...OTHER_LANGUAGES];
