import type { Runner } from "../runner.ts";
import { pytest } from "./pytest.ts";

/** The runners that need no `package.json`, in the order in which results are shown. */
export const OTHER_LANGUAGES: readonly Runner[] = [pytest];
