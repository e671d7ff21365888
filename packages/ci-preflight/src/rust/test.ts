import { copyFileSync, existsSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import type { Folder } from "../detection/folders.ts";
import { isIgnored } from "../detection/ignored.ts";
import type { Failure, UnloadedFile } from "../result.ts";
import type { Invocation, Plan, Report, Turn } from "../runner.ts";
import type { Command } from "../tasks/calls.ts";
import { prepareBuildFolder } from "./build-folder.ts";
import { type Metadata, readMetadata, type Target } from "./metadata.ts";
import { addLine, type CargoOutput } from "./output.ts";
import { flagsOf, type Part, partsOf } from "./parts.ts";
import { resultsOf } from "./report.ts";
import { testFilesOf } from "./sources.ts";

const LACKS_DEPENDENCIES =
  /^error: (no matching package|failed to (get|download|load source|load manifest for dep)).*/m;
/** Flags that change what cargo or the tests print. */
const UNWANTED = /^(-q|-v+|--(quiet|verbose|no-?capture|show-output|no-fail-fast))$/;
/** Flags that choose what to test, and those of them that take a value. */
const CHOOSES =
  /^(-p|--(workspace|all|all-targets|lib|doc|(bin|test|example)s?|package|exclude))(=|$)/;
const CHOOSES_BY_VALUE = /^(-p|--(bin|test|example|package|exclude))$/;

interface CargoRun {
  folder: Folder;
  metadata: Metadata;
  /** The project's own arguments before `--`, and from it on. */
  flags: string[];
  testFlags: string[];
  env: NodeJS.ProcessEnv;
  /** The compile errors and files that an earlier call has reported. */
  reported: Set<string>;
  cleanUp(): void;
}

function isNew({ reported }: CargoRun, key: string): boolean {
  return !reported.has(key) && Boolean(reported.add(key));
}

/** What the compile errors of a call mean: which tests cannot run, and which parts to try again. */
function readErrors(
  run: CargoRun,
  { errors }: CargoOutput,
  part: Part | undefined,
): { unloaded: UnloadedFile[]; failures: Failure[]; retries: Part[] } {
  const { folder, metadata, flags } = run;
  if (errors.length === 0) return { unloaded: [], failures: [], retries: [] };
  const located = errors.map(({ target, file, ...error }) => ({
    ...error,
    root: target.src_path,
    file: file ? resolve(metadata.workspace_root, file) : target.src_path,
  }));
  const isBroken = (target: Target): boolean =>
    located.some(({ root }) => root === target.src_path);
  const parts = part ? [part] : partsOf(metadata, flags.join(" "));
  const targets = parts.filter((each) => !each.isDoctests).flatMap((each) => each.targets);
  // An error outside a part's own targets is in a library that all of them need.
  const lost = part && !targets.some(isBroken) ? targets : targets.filter(isBroken);

  const unloaded = lost.flatMap((target) => {
    const causes = isBroken(target)
      ? located.filter(({ root }) => root === target.src_path)
      : located;
    return testFilesOf(target, folder).map((file): UnloadedFile => {
      const own = causes.filter((error) => error.file === file);
      const messages = new Set(own.map((error) => error.message));
      if (own.length > 0) return { file, line: own[0]?.line, message: [...messages].join("\n") };
      return { file, message: `${causes[0]?.file}: ${causes[0]?.message}` };
    });
  });
  const newlyUnloaded = unloaded.filter(({ file }) => isNew(run, file));
  const failures = located
    .filter(
      ({ file, line, message }) => !run.reported.has(file) && isNew(run, file + line + message),
    )
    .map(({ root, ...failure }) => failure);
  const retries = parts
    .filter((each) => !(part && each.isDoctests))
    .map((each) =>
      each.isDoctests
        ? each
        : { ...each, targets: each.targets.filter((target) => !lost.includes(target)) },
    )
    .filter((each) => each.targets.length > 0);
  return { unloaded: newlyUnloaded, failures, retries };
}

function argumentsFor({ flags, testFlags }: CargoRun, part: Part | undefined): string[] {
  const own = flags.filter(
    (flag, at) => !part || !(CHOOSES.test(flag) || CHOOSES_BY_VALUE.test(flags[at - 1] ?? "")),
  );
  const chosen = part ? flagsOf(part) : [];
  return ["test", "--no-fail-fast", "--message-format=json", ...own, ...chosen, ...testFlags];
}

function invocationOf(run: CargoRun, part?: Part, waiting: Part[] = []): Invocation {
  const output: CargoOutput = { executables: new Map(), errors: [], programs: [] };
  return {
    kind: "run",
    // Cargo names each test program on stderr and its tests on stdout, so only one stream keeps the order.
    program: "sh",
    args: ["-c", 'exec cargo "$@" 2>&1', "sh", ...argumentsFor(run, part)],
    env: run.env,
    onLine: (line) => addLine(output, line),
    read(text): Report {
      run.cleanUp();
      const lacking = output.programs.length === 0 && LACKS_DEPENDENCIES.exec(text)?.[0];
      if (lacking) return { inconclusive: `a dependency is missing (${lacking}); run cargo fetch` };
      const results = resultsOf(output, run.metadata.workspace_root);
      const { unloaded, failures, retries } = readErrors(run, output, part);
      const [next, ...later] = [...retries, ...waiting];
      return {
        ...results,
        unloaded,
        failures: [...results.failures, ...failures],
        rest: next && invocationOf(run, next, later),
      };
    },
  };
}

/** Gives a scratch tree the versions that the real one uses, and says how to undo what cargo adds to the real one. */
async function prepareLockfile({ workspace_root }: Metadata, turn: Turn): Promise<() => void> {
  const lockfile = join(workspace_root, "Cargo.lock");
  const installed = join(turn.installedRoot, relative(turn.root, lockfile));
  if (existsSync(lockfile)) return () => {};
  if (existsSync(installed)) copyFileSync(installed, lockfile);
  if (await isIgnored(workspace_root, lockfile)) return () => {};
  return () => rmSync(lockfile, { force: true });
}

/** The variables with which any command builds a folder's crates from this tree alone. */
export async function cargoEnvironment(
  folder: Folder,
  turn: Turn,
  known?: Metadata,
): Promise<NodeJS.ProcessEnv> {
  const metadata = known ?? (await readMetadata(folder.path, {}));
  if (!metadata) return {};
  const build = await prepareBuildFolder(folder, metadata, turn);
  return { CARGO_TARGET_DIR: build, CARGO_BUILD_BUILD_DIR: build };
}

/** Plans `cargo test`, as the project's own command starts it. */
export async function planCargoTest(folder: Folder, command: Command, turn: Turn): Promise<Plan> {
  const metadata = await readMetadata(folder.path, command.env);
  if (!metadata) {
    const env = { ...command.env, CARGO_TARGET_DIR: join(turn.scratch, "target") };
    return { kind: "run", program: "cargo", args: ["test", ...command.args], env };
  }
  const cleanUp = await prepareLockfile(metadata, turn);
  const args = command.args.filter((arg) => !UNWANTED.test(arg));
  const dashes = args.includes("--") ? args.indexOf("--") : args.length;
  const env = {
    ...command.env,
    ...(await cargoEnvironment(folder, turn, metadata)),
    CARGO_TERM_COLOR: "never",
    CARGO_TERM_QUIET: "false",
    CARGO_TERM_VERBOSE: "false",
    RUST_TEST_NOCAPTURE: "0",
  };
  const [flags, testFlags] = [args.slice(0, dashes), args.slice(dashes)];
  const run = { folder, metadata, flags, testFlags, env, reported: new Set<string>(), cleanUp };
  if (!turn.only) return invocationOf(run);

  const { files, names } = turn.only;
  const wantsDoctests = names?.some((name) => name.includes("(doc ")) ?? true;
  const paths = files.map((file) => join(turn.root, file));
  const parts = partsOf(metadata, flags.join(" "), paths);
  const [first, ...later] = parts.filter((part) => wantsDoctests || !part.isDoctests);
  return first ? { ...invocationOf(run, first, later), part: {} } : { kind: "unaffected" };
}
