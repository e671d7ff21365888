import { WRAPPERS } from "../run/grammars.ts";
import type { Run } from "../run/run.ts";
import { resolvePath } from "../values.ts";
import { assignmentOf } from "../walk/builtins.ts";
import type { Launch } from "./launch.ts";

/** The command behind a wrapper such as `env`, `sudo` or `npx`. */
export function wrapper(run: Run, name: string): Launch[] {
  const onlyAsks =
    (name === "command" && run.flag("v", "V")) || (name === "sudo" && run.flag("l", "list"));
  if (onlyAsks || run.flag("help", "version")) return [];
  const fetches = /^(?:npx|bunx|npm |\w+ dlx)/.test(name);
  const words = run.operands.slice(WRAPPERS[name]?.[0]);
  const [text] = name === "env" ? run.values("S", "split-string") : run.values("call");
  const script = text ?? (fetches ? run.values("c")[0] : undefined);
  if (script !== undefined) return [{ kind: "text", text: `${script} "$@"`, args: words }];

  const start = words.findIndex((word) => !/^(?:\w+=|-$)/.test(word));
  if (start < 0) return [];
  const argv = words.slice(start);
  if (fetches) argv[0] = argv[0]?.replace(/(?<=.)@[^/]*$/, "").replace("@anu/cli", "anu") ?? "";
  const isEnv = name === "env";
  const unset = isEnv ? run.values("u", "unset") : [];
  const [folder] = run.values("chdir", "directory", isEnv ? "C" : "D");
  return [
    {
      kind: "program",
      argv,
      env: Object.fromEntries([...unset, ...words.slice(0, start)].map(assignmentOf)),
      clearsEnv: isEnv && run.flag("i", "ignore-environment"),
      cwd: folder && resolvePath(run.cwd, folder),
      detached: name === "setsid" || (name === "sudo" && run.flag("b", "background")),
      inThisShell: (name === "builtin" || name === "command") && run.assigned.length === 0,
    },
  ];
}
