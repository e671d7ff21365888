import type { NamedTest, Task } from "@anu/documents";
import type { Item, Proof } from "@anu/proof";

/** The file may be given by the end of its path, or by a folder above it. */
export function isInFile(named: string, { file }: Pick<Item, "file">): boolean {
  return file !== undefined && `/${file}/`.includes(`/${named.replace(/\/$/, "")}/`);
}

/** The name may be the test's own or its group's, with or without its parameters. */
function hasName(named: string, { name }: Item): boolean {
  const parts = [name, ...name.split(/ > |::/), ...name.split("/").slice(0, 1)];
  return parts.some((part) => part === named || part.startsWith(`${named}[`));
}

/** Whether a test, or a test file that cannot load, is the one that a task names. */
export function isNamed({ file, name }: NamedTest, item: Item): boolean {
  if (file !== undefined && !isInFile(file, item)) return false;
  // No test of a file that cannot load is green.
  if (item.kind === "test_file") return file !== undefined;
  return name === undefined || hasName(name, item);
}

/** The tests that a task names and that are as red as they were before it. */
export function redNamedTests(task: Task, proof: Pick<Proof, "already_failing">): Item[] {
  return proof.already_failing
    .filter(({ kind }) => kind === "test" || kind === "test_file")
    .filter((item) => task.named_tests.some((named) => isNamed(named, item)))
    .filter((item) => !task.tests_may_stay_red.some((excused) => isNamed(excused, item)));
}
