export { installInWorktree, uninstall } from "./install/entries.ts";
