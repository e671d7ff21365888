export { approve, sendApprovalRequest } from "./approve.ts";
export { isSecretFile } from "./call/secret-files.ts";
export { type Explanation, explainCommand } from "./explain.ts";
export { checkConfig } from "./guard/check-config.ts";
export * from "./hook.ts";
