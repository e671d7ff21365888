export type { Verdict } from "@anu/ci-preflight";
