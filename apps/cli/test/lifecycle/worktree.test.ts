import { delimiter } from "node:path";
import { cleanEnvironment, makeFolder, makeRepository } from "@anu/test-kit";
import { expect, test } from "vitest";
import { taskProject } from "./project.ts";

/** Puts programs first on the PATH. */
function withPrograms(scripts) {
  const files = Object.entries(scripts).map(([name, text]) => [name, `#!/bin/sh\n${text}\n`]);
  return { PATH: makeFolder(Object.fromEntries(files)) + delimiter + cleanEnvironment().PATH };
}

test("npm installs from the lockfile, and git sees nothing of it", async () => {
  const dependencies = { greet: "file:greet" };
  const { dispatch } = taskProject({
    "package.json": JSON.stringify({ dependencies }),
    "greet/package.json": '{ "name": "greet", "version": "1.0.0" }',
    "greet/index.js": 'console.log("hello")',
    "package-lock.json": JSON.stringify({
      lockfileVersion: 3,
      packages: {
        "": { dependencies },
        greet: { version: "1.0.0" },
        "node_modules/greet": { resolved: "greet", link: true },
      },
    }),
  });
  const agent = `node -e 'require("greet")'; echo "[$(git status --porcelain)]"`;
  const { stdout } = await dispatch("t", agent, { env: { npm_config_offline: "true" } });
  expect(stdout).toMatch(/^hello\n\[\]/);
});

test("each language is installed by the tool of its lockfile, which stays as it was", async () => {
  const { dispatch } = taskProject({
    "package.json": '{ "packageManager": "yarn@4.1.0" }',
    "pnpm-lock.yaml": "",
    "yarn.lock": "locked\n",
    "api/uv.lock": "",
  });
  const env = withPrograms({
    yarn: 'echo "yarn $*" > ran; echo changed > yarn.lock',
    uv: 'echo "uv $* [$VIRTUAL_ENV]" > ran',
  });
  const { stdout } = await dispatch("t", "cat ran api/ran yarn.lock", {
    env: { ...env, VIRTUAL_ENV: "mine" },
  });
  expect(stdout).toMatch(/^yarn install --frozen-lockfile\nuv sync --frozen \[\]\nlocked\n/);
});

test("an install that fails is a warning, and dispatch.setup takes its place", async () => {
  const env = withPrograms({ pnpm: "echo no network; exit 1" });
  const failed = await taskProject({ "pnpm-lock.yaml": "" }).dispatch("t", "echo ran", { env });
  expect(failed.stderr).toMatch(/nothing is installed from pnpm-lock.yaml.*no network/);
  expect(failed.stdout).toMatch(/^ran/);

  const { dispatch } = taskProject({ "pnpm-lock.yaml": "" }, { dispatch: { setup: "echo a > a" } });
  const { stdout, stderr } = await dispatch("t", "cat a", { env });
  expect([stdout[0], stderr]).toEqual(["a", expect.not.stringContaining("warning")]);
});

test("submodules are checked out, at a commit that was never pushed", async () => {
  const library = makeRepository({ "lib.txt": "pushed\n" });
  const { dispatch, git, write, commit } = taskProject();
  git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "my lib");
  write({ "my lib/lib.txt": "local\n" });
  git("-C", "my lib", "commit", "-am", "Local");
  commit();
  const { stdout } = await dispatch("t", 'cd "my lib"; cat lib.txt; git remote get-url origin');
  expect(stdout.split("\n").slice(0, 2)).toEqual(["local", library.root]);
  expect(git("config", "submodule.my lib.url")).toBe(library.root);
});
