import { go } from "../go/runner.ts";
import { jvm } from "../jvm/runner.ts";
import { python } from "../python/runner.ts";
import type { Runner } from "../runner.ts";
import { rust } from "../rust/runner.ts";
import { tasks } from "../tasks/runner.ts";

/** The runners that need no `package.json`, in the order in which results are shown. */
export const OTHER_LANGUAGES: readonly Runner[] = [python, go, rust, jvm, tasks];
