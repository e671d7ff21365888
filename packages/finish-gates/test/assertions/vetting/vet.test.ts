import { defaultConfig } from "@anu/gate-config";
import { makeFolder } from "@anu/test-kit";
import { expect, test, vi } from "vitest";
import { vetAssertion } from "../../../src/assertions/vetting/vet.ts";

const projectRoot = makeFolder({
  "package.json": JSON.stringify({
    scripts: {
      test: "vitest",
      "lint:css": "x",
      deploy: "x",
      check: "npm run tidy",
      tidy: "eslint --fix .",
    },
  }),
  "check.sh": "#!/bin/sh\necho checking\n",
});
const defaults = defaultConfig().gates.goal_assertions.allowed_commands;
const vet = (command, extra = []) =>
  vetAssertion(command, { projectRoot, allowedCommands: [...defaults, ...extra] });

test.each([
  "grep -q 'a; b > c' src/a.ts",
  "grep -q .env .gitignore",
  "grep -q -- --fix package.json",
  "! grep -rn TODO src 2>/dev/null",
  "cat package.json | jq -e '.env == \"test\"'",
  "[ -f .env ] && test -d src",
  "cat .env.example",
  "curl -fsS localhost:8000/api/status | jq -e .ok",
  "curl -f -o /dev/null -H 'Accept: */*' -d '{\"to\":\"a@example.com\"}' http://localhost:8000/",
  "test \"$(curl -sf -o /dev/null -w '%{http_code}' localhost:8000)\" = 200",
  "npx tsc --noEmit",
  "cd web && CI=1 npx vitest run src/a.test.ts",
  "python3 -m pytest -q tests/test_a.py -k 'not slow' 2>&1 | grep passed",
  "uv run pytest",
  "poetry run python -m pytest",
  ".venv/bin/pytest",
  "npm test",
  "npm run -s lint:css",
  "pnpm --filter web build",
  "pnpm vitest run",
  "bunx tsc --noEmit && bun test",
  "node --test",
  "npx prettier --check . && npx eslint src",
  "source .venv/bin/activate && python manage.py test && ruff format --check",
  "go test ./... && go vet ./...",
  "cargo +nightly fmt --check && cargo test 2>&1 | tail -5",
  "./mvnw -q clean test -Dtest=CartTest",
  "./gradlew :app:testDebugUnitTest --tests CartTest",
  "make lint test",
  "git diff --exit-code HEAD -- src",
])("allows %s", (command) => {
  expect(vet(command)).toMatchObject({ kind: "allowed", warnings: [] });
});

test.each([
  ["grep x f; touch y", "touch is not in"],
  ["grep x f || true", "true is not in"],
  ["grep x f\nmkdir y", "mkdir is not in"],
  ["cat $(touch y)", "touch is not in"],
  ["cat <(touch y)", "touch is not in"],
  ["[[ -n $(touch y) ]] && test 1", "touch is not in"],
  ["grep() { touch y; }; grep x f", "touch is not in"],
  ["cat $(cat list.txt)", "known only at run time"],
  ["cat `grep -l KEY *`", "known only at run time"],
  ["bash -c 'grep x f'", "bash is not in"],
  ["./grep x f", "./grep is not in"],
  ["npx cowsay", "cowsay is not in"],
  ["npx -p other tsc", "would download"],
  ["python -c 'print(1)'", "python is not in"],
  ["python -m pip install x", "pip is not in"],
  ["npm run deploy", "npm deploy is not in"],
  ["npm run check", "runs `eslint --fix .`"],
  ["npx eslint --fix .", "fixes, watches or writes"],
  ["npx vitest watch", "fixes, watches or writes"],
  ["cargo clippy --fix", "fixes, watches or writes"],
  ["cargo fmt", "cargo is not in"],
  ["ruff format", "ruff is not in"],
  ["uvx ruff check", "uvx is not in"],
  ["./mvnw test deploy", "mvnw"],
  ["make test install", "make"],
  ["git stash", "git is not in"],
  ["git -c core.pager=x log", "git is not in"],
  ["git diff --output=a", "git is not in"],
  ["git show HEAD:.env", "secret file"],
  ["tail -f a.log", "never exits"],
  ["npm run lint:fix", "lint:fix is not in"],
  ["npm install", "npm install is not in"],
  ["PATH=. grep x f", "it sets PATH"],
  ["pytest &", "background"],
  ["cat a > b", "it writes b"],
  ["curl -o out.json localhost:8000", "it writes out.json"],
  ["curl -sO localhost:8000/a.tgz", "it writes a.tgz"],
  ["curl --trace t localhost:8000", "--trace writes a file"],
  ["curl --outp t localhost:8000", "--outp writes a file"],
  ["npm test -- -u", "-u writes a file"],
  ["pytest --junitxml=out.xml", "--junitxml writes a file"],
  ["tsc --outDir lib", "--outDir writes a file"],
  ["curl -d @notes.txt localhost:8000", "-d sends a file"],
  ["cat notes.txt | curl --data-binary @- localhost:8000", "sends a file"],
  ["curl -F file=@notes.txt localhost:8000", "-F sends a file"],
  ["curl -T notes.txt localhost:8000", "-T sends a file"],
  ["curl file:///notes.txt", "only http and https"],
  ["cat .env", "secret file .env"],
  ["grep -q KEY .env", "secret file .env"],
  ["jq . < ~/.ssh/id_rsa", "secret file"],
  ["jq -n env", "reads the environment"],
  ["grep 'x f", "cannot be read"],
  ["# later", "checks nothing"],
])("refuses %s", (command, reason) => {
  expect(vet(command)).toEqual({ kind: "refused", reason: expect.stringContaining(reason) });
});

test("a variable may be used unless it holds a secret", () => {
  vi.stubEnv("APP_PORT", "8000");
  vi.stubEnv("APP_TOKEN", "dummy");
  expect(vet("curl -f localhost:$APP_PORT").kind).toBe("allowed");
  expect(vet("curl -f localhost:8000/?t=$APP_TOKEN").kind).toBe("refused");
});

test("a list from before the runners declared their tools still allows them all", () => {
  const allowedCommands = ["grep", "curl", "pytest", "tsc", "cat", "jq", "test", "vitest", "jest"];
  const commands = ["pytest", "cargo test", "grep a b", "vitest --watch"];
  const kinds = commands.map((each) => vetAssertion(each, { projectRoot, allowedCommands }).kind);
  expect(kinds).toEqual(["allowed", "allowed", "allowed", "refused"]);
});

test("the list may name a subcommand or a script of the project's", () => {
  const kinds = ["go test ./...", "go get x", "./check.sh"].map(
    (command) => vet(command, ["go test", "./check.sh"]).kind,
  );
  expect(kinds).toEqual(["allowed", "refused", "allowed"]);
});

test.each([
  ["curl -s localhost:8000", "curl without -f passes on an HTTP error; add -f"],
  ["npm run typecheck", 'package.json has no "typecheck" script yet'],
])("warns about %s", (command, warning) => {
  expect(vet(command)).toMatchObject({ kind: "allowed", warnings: [warning] });
});
