import type { Language } from "../language.ts";
import { go } from "./go.ts";
import { javascript } from "./javascript.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";

const LANGUAGES: Language[] = [javascript, python, go, rust];

/** The language of a file, if it is one that ANU can read. */
export function languageOf(file: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(file));
}
