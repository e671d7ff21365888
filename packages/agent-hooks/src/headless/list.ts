import type { AgentName } from "../protocols/list.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import type { Headless } from "./headless.ts";

/** How to run each agent without a terminal. */
export const HEADLESS: Record<AgentName, Headless> = { claude, codex, gemini };
