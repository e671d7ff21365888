import type picomatch from "picomatch";

/** Stands in for picomatch in the bundle, so that only a call that needs a glob sets it up. */
export default (...args: Parameters<typeof picomatch>): ReturnType<typeof picomatch> =>
  require("picomatch/index.js")(...args);
