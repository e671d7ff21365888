import type { AgentName } from "../protocols/list.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import type { AgentSettings } from "./settings.ts";

/** Where each agent keeps its hooks. */
export const SETTINGS: Record<AgentName, AgentSettings> = { claude, codex, gemini };
