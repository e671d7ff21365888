import { loadBundle } from "@anu/processes/code-cache";
import type * as Main from "./main.ts";

/** Differs for each build. The bundler fills it in. */
declare const BUILD_ID: string;

const bundle = loadBundle<typeof Main>(__dirname, BUILD_ID, require);
bundle.exports?.main(() => bundle.saveCache());
