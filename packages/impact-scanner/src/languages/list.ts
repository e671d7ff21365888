import type { Language } from "../language.ts";
import { javascript } from "./javascript/javascript.ts";
import { python } from "./python/python.ts";

const LANGUAGES: Language[] = [javascript, python];

/** The language of a file, if it is one that the scanner reads. */
export function languageOf(file: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(file));
}
