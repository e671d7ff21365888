const MAVEN_GOAL = /^(?:clean|validate|compile|test(?:-compile)?|package|verify|[\w-]+:check)$/;
const GRADLE_TASK = /^(?:clean|build|check|assemble\w*|compile\w*|lint|test\w*|\w+(?:Test|Check))$/;
const TAKES_A_VALUE = ["-pl", "--projects", "-f", "--file", "-P", "-T", "-p", "--tests", "-x"];
const WAITS = ["--continuous", "-t", "--scan"];

/** Whether a Maven or Gradle command only compiles, tests or lints. */
export function isJvmCheck([program = "", ...args]: string[]): boolean {
  const goals = args.filter(
    (arg, index) => !arg.startsWith("-") && !TAKES_A_VALUE.includes(args[index - 1] ?? ""),
  );
  if (goals.every((goal) => goal === "clean")) return false;
  if (/^mvnw?$/.test(program)) return goals.every((goal) => MAVEN_GOAL.test(goal));
  if (!/^gradlew?$/.test(program) || args.some((arg) => WAITS.includes(arg))) return false;
  return goals.every((goal) => GRADLE_TASK.test(goal.split(":").at(-1) ?? ""));
}
