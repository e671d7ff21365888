import type { Runner } from "../runner.ts";
import { jest } from "./jest.ts";
import { brokenManifests } from "./manifests.ts";
import { pytest } from "./pytest.ts";
import { tsc } from "./tsc.ts";
import { vitest } from "./vitest.ts";

/** Every runner, in the order in which results are shown. */
export const RUNNERS: readonly Runner[] = [tsc, vitest, jest, pytest, brokenManifests];
