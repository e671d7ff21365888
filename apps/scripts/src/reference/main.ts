import { REPOSITORY_ROOT, writeFiles } from "@anu/test-kit";
import { generatedFiles } from "./files.ts";

writeFiles(REPOSITORY_ROOT, await generatedFiles());
