import { loadBundle } from "@anu/processes/code-cache";
import type * as Main from "./main.ts";

const bundle = loadBundle<typeof Main>(__dirname, { use: "hook", build: BUILD_ID }, require);
bundle.exports?.main();
if (!process.exitCode)
  bundle.saveCache(() => bundle.exports?.warmUp(require(`${__dirname}/check-config.cjs`)));
// Every write was synchronous, and the agent need not wait while Node takes itself apart.
process.exit();
