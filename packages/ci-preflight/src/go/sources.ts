import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { namesIn } from "@anu/files";

/** A `_test.go` file. Its path is from the module's folder. */
export interface GoTestFile {
  file: string;
  /** The line of each test, fuzz test and example. */
  tests: Map<string, number>;
  /** It prepares for the whole package, whose other tests may not work without it. */
  setsUp: boolean;
}

function readTestFile(modulePath: string, file: string): GoTestFile {
  const text = readFileSync(join(modulePath, file), "utf8");
  const tests = new Map<string, number>();
  for (const [index, line] of text.split("\n").entries()) {
    const name = /^func ((?:Test|Fuzz|Example)[^\s(]*)\(/.exec(line)?.[1];
    if (name && name !== "TestMain") tests.set(name, index + 1);
  }
  return { file, tests, setsUp: /^func (TestMain|init)\(/m.test(text) };
}

/** The test files of the package in a directory of a module. */
export function testFilesIn(modulePath: string, directory: string): GoTestFile[] {
  const names = namesIn(join(modulePath, directory)).filter((name) => name.endsWith("_test.go"));
  return names.map((name) => readTestFile(modulePath, posix.join(directory, name)));
}
