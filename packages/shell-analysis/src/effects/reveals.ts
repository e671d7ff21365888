import type { Run } from "../run/run.ts";

const PRINTERS = new Set(
  "cat zcat bat batcat tac nl head tail less more most view strings base32 base64 xxd od hexdump hd sort uniq cut paste column fold fmt rev pr diff comm expand iconv".split(
    " ",
  ),
);

/** Programs that take in a file without giving its content out. */
const DISCREET =
  /^(?:|wc|read|mapfile|cmp|\w+sum|ssh-add|ssh-keygen|source|\.|(?:ba|z|da)?sh|true|:|test)$/;

/** Whether an operand of `scp` or `rsync` names another machine. */
export function isRemote(operand: string): boolean {
  return /^[^/]+:/.test(operand);
}

/** The file operands of a program whose first operand is a pattern or script, unless a flag gave it. */
export function filesAfterScript(run: Run): string[] {
  const isGiven = run.values("e", "E", "regexp", "expression", "f", "file", "from-file").length > 0;
  // BSD sed wants an empty suffix after `-i`.
  return run.operands.filter((operand) => operand !== "").slice(isGiven ? 0 : 1);
}

/** The files behind `@file`, `name=@file` and `name=<file` in a request's options. */
function attached(values: string[]): string[] {
  return values.flatMap((value) => /^(?:[^=@]*=?@|[^=]*=<)([^;]+)/.exec(value)?.[1] ?? []);
}

function named(run: Run): string[] {
  switch (run.program) {
    case "grep":
    case "egrep":
    case "fgrep":
    case "rg":
    case "ag":
    case "awk":
    case "gawk":
    case "jq":
      return filesAfterScript(run);
    case "sed":
    case "perl":
    case "yq":
      return run.flag("i", "in-place", "inplace") ? [] : filesAfterScript(run);
    case "dd":
      return run.args.flatMap((arg) => (arg.startsWith("if=") ? arg.slice(3) : []));
    case "curl":
      return [
        ...attached(run.values("d", "data", "data-binary", "data-urlencode", "json", "F", "form")),
        ...run.values("T", "upload-file"),
      ];
    case "wget":
      return run.values("post-file", "body-file");
    case "scp":
    case "rsync":
      return isRemote(run.operands.at(-1) ?? "") ? run.operands.slice(0, -1) : [];
    case "cp":
      return /^\/dev\/(?:std|tty)/.test(run.operands.at(-1) ?? "") ? run.operands.slice(0, -1) : [];
    case "tar":
      return run.flag("c", "create") && (run.values("f", "file")[0] ?? "-") === "-"
        ? run.operands
        : [];
    case "gh":
      if (run.hasSubcommand(["gist", "create"])) return run.operands.slice(2);
      if (run.hasSubcommand(["api"])) {
        return [...attached(run.values("F", "field")), ...run.values("input")];
      }
      return run.values("F", "body-file");
    default:
      return PRINTERS.has(run.program) ? run.operands : [];
  }
}

/** Whether a run tells something about its input, such as a count, and not what is in it. */
export function isDiscreet(run: Run): boolean {
  if (/^(?:[ef]?grep|rg|ag)$/.test(run.program)) {
    const summary = ["q", "quiet", "silent", "c", "count", "l", "files-with-matches", "files"];
    return run.flag(...summary, "files-without-match");
  }
  if (run.program === "diff") return run.flag("q", "brief");
  // The usual way to list the names in a `.env` without their values.
  if (run.program === "cut")
    return `${run.values("d", "delimiter")}${run.values("f", "fields")}` === "=1";
  return DISCREET.test(run.program);
}

/** The files whose content a program would print or send, as it was given them. */
export function revealedFiles(run: Run): string[] {
  const fed = run.redirects.flatMap(({ stream, path }) => (stream === "input" ? path : []));
  const files = [...fed, ...named(run)].filter((path) => path !== "-");
  // `$(<file)` is the shell's own `cat`.
  const isCat = run.program === "" && run.capturedBy !== undefined;
  return files.length > 0 && isDiscreet(run) && !isCat ? [] : files;
}
