export { defaultConfig, loadConfig, parseConfig } from "./load.ts";
export { type Config, configSchema } from "./schema/config.ts";
export {
  BUILT_IN_RULE_IDS,
  type BuiltInRuleId,
  type CommandPattern,
  type CustomRule,
  HOOK_MODES,
  type HookConfig,
  type HookMode,
} from "./schema/hook.ts";
