import type { CustomRule } from "@anu/gate-config";
import { findMatching } from "./patterns.ts";
import type { Rule } from "./rule.ts";

/** Makes a rule of its description in the configuration. */
export function customRule(data: CustomRule): Rule {
  const { id, verdict, reason, instead = "", except, examples } = data;
  const match: Rule["match"] = (call) => findMatching(call, data);
  return { id, verdict, matches: reason, why: reason, instead, except, examples, match };
}
