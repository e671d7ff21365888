import type { CheckChoice, CheckResult, TestResult } from "@anu/ci-preflight";
import {
  type ChangedCode,
  isReportOf,
  type SourceTest,
  type TestHistory,
  traceTest,
} from "../code/index.ts";
import { byKey, filesOf, keyOf, namesOf, testsOf, wasCutShort } from "../runs/run.ts";
import type { OldTestFacts } from "./table.ts";

/** An old test, followed into the new suite. */
export interface Followed {
  old: TestResult;
  trace: TestHistory;
  now: OldTestFacts["now"] | "failed";
  /** The results of its new form. */
  successors: TestResult[];
  /** The passing results of the new or edited tests that call the same code. */
  replacements: TestResult[];
}

/** An old test that does not pass on the new code, and does not fail in the new suite. */
export interface FailingOldTest extends Followed {
  now: OldTestFacts["now"];
  onNewCode: OldTestFacts["onNewCode"];
  /** The id of its check in the old tree. */
  checkId: string;
}

/** Of two tests with one name, the worse speaks for both. */
const WORST_FIRST = ["failed", "expected_failure", "skipped", "passed"] as const;

/** The tests of the user's own tree, as they have just run. */
export class NewSuite {
  readonly #code: ChangedCode;
  readonly #results: readonly CheckResult[];
  readonly #byKey: Map<string, TestResult[]>;
  readonly #byFile = new Map<string, TestResult[]>();
  readonly #unloaded: Set<string>;

  constructor(code: ChangedCode, results: readonly CheckResult[]) {
    this.#code = code;
    this.#results = results;
    const tests = testsOf(results);
    this.#byKey = byKey(tests);
    for (const file of filesOf(tests)) this.#byFile.set(file, []);
    for (const test of tests) this.#byFile.get(test.file)?.push(test);
    this.#unloaded = new Set(filesOf(results.flatMap((result) => result.unloaded)));
  }

  #namesakesOf(test: TestResult): TestResult[] {
    return this.#byKey.get(keyOf(test)) ?? [];
  }

  /** Whether a test with this one's file and name passes. */
  passes(test: TestResult): boolean {
    return this.#namesakesOf(test).some(({ status }) => status === "passed");
  }

  /** Whether only the affected tests ran, and a file that is as it was was not among them. */
  leftOut(checkId: string, file: string): boolean {
    const isPart = this.#results.some(({ id, extent }) => id === checkId && extent.kind === "part");
    const isChanged = this.#code.changed.some(({ from }) => from === file);
    return isPart && !isChanged && !this.#byFile.has(file);
  }

  wasCutShort(checkId: string): boolean {
    return this.#results.some((result) => result.id === checkId && wasCutShort(result));
  }

  /** The results of a test in the source: many, if it has parameters. */
  resultsOf(test: SourceTest): TestResult[] {
    return (this.#byFile.get(test.file) ?? []).filter((result) => isReportOf(test, result));
  }

  cannotLoad(file: string): boolean {
    return this.#unloaded.has(file);
  }

  /** What to run to see some of these tests again. */
  choicesFor(tests: readonly TestResult[]): CheckChoice[] {
    const wanted = new Set(tests);
    return this.#results.flatMap(({ id, tests: all = [] }) => {
      const own = all.filter((test) => wanted.has(test));
      return own.length > 0 ? [{ id, files: filesOf(own), names: namesOf(own) }] : [];
    });
  }

  /** The results of a test's new form. Other cases of it that were there before do not speak for it. */
  #successorsOf(
    old: TestResult,
    { newForm }: TestHistory,
    oldKeys: ReadonlySet<string>,
  ): TestResult[] {
    const namesakes = this.#namesakesOf(old);
    if (namesakes.length > 0 || !newForm) return namesakes;
    const results = this.resultsOf(newForm);
    const fresh = results.filter((result) => !oldKeys.has(keyOf(result)));
    const running = fresh.filter(({ status }) => status === "passed" || status === "failed");
    if (running.length > 0) return running;
    return fresh.length > 0 ? fresh : results.filter(({ status }) => status === "passed");
  }

  /** Finds an old test's new form, by its name or its body. `oldKeys` are those of all old tests. */
  async follow(old: TestResult, oldKeys: ReadonlySet<string>): Promise<Followed> {
    const trace = await traceTest(this.#code, old);
    const successors = this.#successorsOf(old, trace, oldKeys);
    const replacements = trace.replacements
      .flatMap((test) => this.resultsOf(test))
      .filter(({ status }) => status === "passed");
    let now: Followed["now"] | undefined = WORST_FIRST.find((status) =>
      successors.some((successor) => successor.status === status),
    );
    if (this.cannotLoad(trace.newForm?.file ?? old.file)) now ??= "failed";
    now ??= trace.newForm ? "deselected" : "deleted";
    return { old, trace, now, successors, replacements };
  }
}
