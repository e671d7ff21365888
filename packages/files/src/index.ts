export { changeJson } from "./change-json.ts";
export { messageOf } from "./errors.ts";
export { checkLocksHeld, LostLockError } from "./fence.ts";
export { filesIn, namesIn } from "./folder.ts";
export { checkShape, parseJson, readJson, writeJson } from "./json.ts";
export { withLock } from "./lock.ts";
export { withScratchFolder } from "./scratch.ts";
export {
  decodeLoosely,
  decodeText,
  encodeLike,
  readText,
  readTextIfPresent,
  writeText,
} from "./text.ts";
