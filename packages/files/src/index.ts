export { checkShape, parseJson, readJson, writeJson } from "./json.ts";
export { withLock } from "./lock.ts";
export { decodeText, readText, readTextIfPresent, writeText } from "./text.ts";
