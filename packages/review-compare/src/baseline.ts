export { type BaselineOptions, type BaselineResult, runBaseline } from "./baseline/baseline.ts";
