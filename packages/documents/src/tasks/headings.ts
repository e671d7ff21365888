/** The headings of a task's sections. Dispatch writes the first of each. */
export const TASK_HEADINGS = {
  affectedFiles: ["affected_files", "영향 파일", "영향 받는 파일", "영향받는 파일"],
  doNotChange: ["변경 금지", "수정 금지", "do not change", "do not modify", "do not touch"],
  allowedResources: ["allowed_resources"],
  verification: ["검증 시나리오", "검증 기준", "Verification", "Acceptance criteria"],
  goalAssertions: ["goal_assertions"],
  testsMayChange: ["tests_may_change", "tests that may change", "변경 가능한 테스트"],
  background: ["배경", "진단", "Background", "Diagnosis"],
} as const;
