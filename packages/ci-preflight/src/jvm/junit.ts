import { parseXml, XmlElement } from "@rgrove/parse-xml";
import type { TestResult } from "../result.ts";

/** The elements of these names in or below an element, less those inside one of them. */
export function findAll(element: XmlElement, ...names: string[]): XmlElement[] {
  if (names.includes(element.name)) return [element];
  return element.children.flatMap((child) =>
    child instanceof XmlElement ? findAll(child, ...names) : [],
  );
}

function testOf(element: XmlElement, fileOfClass: (name: string) => string): TestResult {
  const { classname = "", name = "" } = element.attributes;
  const [outer = ""] = classname.split("$");
  const file = fileOfClass(outer);
  const classes = classname.slice(outer.lastIndexOf(".") + 1).split("$");
  const test = { file, name: [...classes, name.replace(/\(\)$/, "")].join(" > ") };
  const [problem] = findAll(element, "failure", "error");
  if (!problem) {
    return { ...test, status: findAll(element, "skipped").length > 0 ? "skipped" : "passed" };
  }
  const [firstLine = ""] = problem.text.trim().split("\n");
  const frame = problem.text.split(`(${file.split("/").at(-1)}:`)[1] ?? "";
  return {
    ...test,
    status: "failed",
    message: problem.attributes.message || firstLine,
    failedAt: Number.parseInt(frame, 10) || undefined,
  };
}

/** The tests in a JUnit XML report. It throws if the report is cut short. */
export function readJunit(xml: string, fileOfClass: (name: string) => string): TestResult[] {
  const { root } = parseXml(xml);
  return (root ? findAll(root, "testcase") : []).map((element) => testOf(element, fileOfClass));
}
