export type { Headless, RunReport } from "./headless/headless.ts";
export { HEADLESS } from "./headless/list.ts";
export * from "./hook.ts";
