import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cleanEnvironment } from "../binaries.ts";
import { makeFolder } from "../folders.ts";

/** A schedule: who registered what. */
export interface Schedule {
  id: string;
  chat: string;
  key: string;
  prompt: string;
}

/** Adds one run of a schedule to its log in `folder`, as cokacdir does once the run has ended. */
export function logRun(folder: string, { id, chat, key, prompt }: Schedule): void {
  const owner = ["cokacdir:schedule_history:v1", id, chat, key].join("\0");
  const run = {
    ts: new Date().toISOString(),
    schedule_id: id,
    chat_id: Number(chat),
    bot_key_verifier: createHash("sha256").update(owner).digest("hex"),
    prompt,
    status: "ok",
    response: "Collected.",
    workspace_path: folder,
    duration_ms: 1200,
  };
  mkdirSync(folder, { recursive: true });
  appendFileSync(join(folder, `${id}.log`), `${JSON.stringify(run)}\n`);
}

const script = (version: string): string => String.raw`#!${process.execPath}
const fs = require("node:fs");
const { createHash, randomBytes } = require("node:crypto");
const modern = ${version !== "0.8.0"};
const args = process.argv.slice(2);
const root = process.env.HOME + "/.cokacdir";
const end = (stream, answer, code = 0) => {
  fs.writeSync(stream, typeof answer === "string" ? answer : JSON.stringify(answer));
  process.exit(code);
};
fs.appendFileSync(root + "/arguments", args.join(" ") + "\n");
const flags = {};
while (args.length > 0) {
  const flag = args.shift();
  if (flag === "--version") end(1, "cokacdir ${version}\n");
  else if (flag === "--key-stdin" && modern) flags["--key"] = fs.readFileSync(0, "utf8").trim();
  else if (flag === "--key-file" && modern) flags["--key"] = fs.readFileSync(args.shift(), "utf8").trim();
  else if (flag !== "--once") flags[flag] = args.shift();
}
const { "--chat": chat, "--key": key, "--cron": prompt, "--cron-history": asked } = flags;
if (!chat || !key || (prompt && !flags["--at"])) {
  end(2, { status: "error", message: "a required option is missing" }, modern ? 2 : 0);
}
if (prompt) {
  const id = randomBytes(4).toString("hex").toUpperCase();
  fs.appendFileSync(root + "/due", JSON.stringify({ id, chat, key, prompt }) + "\n");
  end(1, { status: "ok", id, hint: "cokacdir --cron-history " + id + " --key " + key });
}
const owner = createHash("sha256").update(["cokacdir:schedule_history:v1", asked, chat, key].join("\0")).digest("hex");
const log = root + "/schedule_history/" + asked + ".log";
const lines = fs.existsSync(log) ? fs.readFileSync(log, "utf8").split("\n") : [];
const history = lines.filter((line) => line.includes(owner) && line.endsWith("}")).map((line) => JSON.parse(line));
if (history.length > 0) end(1, { status: "ok", id: asked, count: history.length, history });
end(2, { status: "error", message: "schedule not found or access denied: " + asked }, 1);
`;

/** A program called `cokacdir`, with a home folder of its own. */
export interface StandInCokacdir {
  env: { PATH: string; HOME: string };
  program: string;
  historyFolder: string;
  /** Every argument list that it was started with, as the process list would show them. */
  seenArguments(): string;
  /** Logs one run of a schedule. From 0.8.1 the owner's key is redacted in the prompt. */
  run(schedule: Schedule): void;
  /** Runs what has been registered, and gives it. */
  runDue(): Schedule[];
}

/** Makes a stand-in for cokacdir as it was before 0.8.1, or as it is from then on. */
export function standInCokacdir(version: "0.8.0" | "0.8.1"): StandInCokacdir {
  const HOME = makeFolder({ "bin/cokacdir": script(version), ".cokacdir/due": "" });
  const root = join(HOME, ".cokacdir");
  const historyFolder = join(root, "schedule_history");
  const run = ({ prompt, ...schedule }: Schedule): void => {
    const redacted = prompt.replaceAll(schedule.key, "<bot_key_redacted>");
    logRun(historyFolder, { ...schedule, prompt: version === "0.8.0" ? prompt : redacted });
  };
  return {
    env: { HOME, PATH: join(HOME, "bin") + delimiter + cleanEnvironment().PATH },
    program: join(HOME, "bin/cokacdir"),
    historyFolder,
    seenArguments: () => readFileSync(join(root, "arguments"), "utf8"),
    run,
    runDue() {
      const lines = readFileSync(join(root, "due"), "utf8").split("\n").filter(Boolean);
      const due: Schedule[] = lines.map((line) => JSON.parse(line));
      writeFileSync(join(root, "due"), "");
      due.forEach(run);
      return due;
    },
  };
}
