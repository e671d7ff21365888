export * from "./hook.ts";
