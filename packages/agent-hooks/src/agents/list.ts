export { claude } from "./claude/index.ts";
export { codex } from "./codex/index.ts";
export { gemini } from "./gemini/index.ts";
