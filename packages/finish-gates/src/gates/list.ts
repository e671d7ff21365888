import type { Gate } from "../gate.ts";
import { ciPreflight } from "./ci-preflight.ts";
import { goalAssertions } from "./goal-assertions.ts";
import { impactScanner } from "./impact-scanner.ts";
import { l1Smoketest } from "./l1-smoketest.ts";
import { scope } from "./scope.ts";
import { testIntegrity } from "./test-integrity.ts";
import { unresolvedGate } from "./unresolved.ts";

/** Every gate, in the order in which results are shown. */
export const GATES: readonly Gate[] = [
  impactScanner,
  ciPreflight,
  testIntegrity,
  l1Smoketest,
  unresolvedGate,
  goalAssertions,
  scope,
];
