import { taskFiles } from "@anu/tasks";
import type { Gate, GateVerdict } from "../gate.ts";
import type { TestRun } from "../reports/evidence/test-runs.ts";
import type { Report } from "../reports/read.ts";
import { findScreenshots, type Screenshot } from "../screenshots.ts";

/** One thing that the report shows, and whether it proves that the work was tried and worked. */
interface Exhibit {
  text: string;
  proves: boolean;
}

function testExhibits(runs: TestRun[]): Exhibit[] {
  // One green suite does not make up for another that the work left red.
  const isRed = runs.some(({ failed, unrelated }) => failed > 0 && !unrelated);
  return runs.map(({ suite, passed, failed }) => ({
    text: `the last run of ${Object.values(suite).filter(Boolean).join(" ") || "the tests"}: ${passed} passed${failed > 0 ? `, ${failed} failed` : ""}`,
    proves: passed > 0 && failed === 0 && !isRed,
  }));
}

function screenshotExhibit(screenshot: Screenshot): Exhibit {
  return screenshot.kind === "valid"
    ? { text: `the screenshot ${screenshot.path}`, proves: true }
    : { text: `${screenshot.path} ${screenshot.fault}`, proves: false };
}

function judge(report: Report, screenshots: Screenshot[], isAboutUi: boolean): GateVerdict {
  const pictures = screenshots.map(screenshotExhibit);
  const exhibits = [
    ...pictures,
    ...testExhibits(report.testRuns),
    ...report.responses.map(({ status, target }) => ({
      text: `HTTP ${status}${target ? ` from ${target}` : ""}`,
      proves: status < 300,
    })),
  ];
  const relevant = isAboutUi ? pictures : exhibits;
  const proof = relevant.find(({ proves }) => proves);
  const faults = [
    report.admissions.length > 0 && "admits that the work was not tried",
    !proof && (isAboutUi ? "has no screenshot, which a task about UI needs" : "shows no evidence"),
  ].filter((fault) => fault !== false);
  if (proof && faults.length === 0) {
    const details = exhibits.filter((exhibit) => !exhibit.proves).map(({ text }) => text);
    return { outcome: "PASS", summary: `The report shows ${proof.text}.`, details };
  }
  const wanted = isAboutUi
    ? "the path of a screenshot taken now"
    : "the output of a test run that passed, a curl that got an HTTP 2xx, or a screenshot";
  return {
    outcome: "FAIL",
    summary: `The report ${faults.join(", and ")}.`,
    details: [
      ...report.admissions.map((sentence) => `"${sentence}"`),
      ...(proof ? [] : relevant.map(({ text }) => text)),
    ],
    fix: `Try the work, and put ${wanted} in the report. If it cannot be tried here, run \`anu task escalate --reason\`.`,
  };
}

/** The report must show that the work was tried, and must not admit otherwise. */
export const l1Smoketest: Gate = {
  name: "l1_smoketest",
  async check(submission) {
    const { report, task, workspace } = submission;
    if (report) return judge(report, await findScreenshots(submission), task.is_ui);
    return {
      outcome: "FAIL",
      summary: "The report is missing.",
      fix: `Write what you did and how you tried it in ${taskFiles(workspace, task.id).report}.`,
    };
  },
};
