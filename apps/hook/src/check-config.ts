// A bundle of its own, since the schema is needed only when the configuration has changed.
export { checkConfig } from "@anu/pretooluse-rules";
