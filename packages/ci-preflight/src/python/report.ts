import { readTextIfPresent } from "@anu/files";
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import type { Failure } from "../result.ts";
import type { Report } from "../runner.ts";

function findAll(element: XmlElement, ...names: string[]): XmlElement[] {
  if (names.includes(element.name)) return [element];
  return element.children.flatMap((child) =>
    child instanceof XmlElement ? findAll(child, ...names) : [],
  );
}

function failureOf({ attributes }: XmlElement, problem: XmlElement): Failure {
  const { classname = "", name = "", file, line } = attributes;
  const lines = problem.text.split("\n");
  const explanation = lines
    .filter((each) => each.startsWith("E "))
    .map((each) => each.slice(1).trim());
  const frame = lines.findLast((each) => each.startsWith(`${file}:`));
  // The class name is the module's dotted path, followed by the test's classes.
  const owner = classname
    .replace(`${file?.replace(/\.py$/, "").replaceAll("/", ".")}`, "")
    .split(".")
    .filter(Boolean);
  return {
    name: classname ? [...owner, name].join("::") : "(the whole file)",
    file,
    // The attribute counts from 0, and is the line of the test's definition.
    line: Number(frame?.split(":").at(1)) || (line ? Number(line) + 1 : undefined),
    message: explanation.join("\n") || (problem.attributes.message ?? ""),
  };
}

/** Reads pytest's JUnit report, in the `xunit1` family. A run that failed to start leaves none. */
export function readJunitReport(file: string): Report {
  const text = readTextIfPresent(file);
  const root = text === undefined ? null : parseXml(text).root;
  if (!root) return { endedEarly: true };
  const cases = findAll(root, "testcase");
  const failures = cases.flatMap((test) =>
    findAll(test, "failure", "error").map((problem) => failureOf(test, problem)),
  );
  return { failures, isEmpty: cases.length === 0 };
}
