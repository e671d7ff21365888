import { expect, test } from "vitest";
import { markerOf } from "../../src/index.ts";
import { makeProject } from "../project.ts";

const { judge, root, setting } = makeProject();

function recorded(text) {
  const command = `${text}; gh pr merge 1 --admin`;
  return markerOf({ kind: "shell", tool: "Bash", command, cwd: root }, judge(command), setting);
}

test.each([
  "MYSQL_PWD=hunter2 mysql",
  "SECRET_KEY_BASE=hunter2 rails server",
  "GH_PAT=hunter2 make",
  'TOKEN="a$b-hunter2" make',
  "curl -H 'Cookie: session=hunter2' example.com",
  "curl -H 'Authorization: hunter2' example.com",
  "curl 'https://example.com/?key=hunter2&a=1'",
  'curl -d "{\\"password\\":\\"hunter2\\"}" example.com',
  "redis-cli -a hunter2",
  "aws configure set aws_secret_access_key hunter2",
  "echo hunter2 | docker login --password-stdin",
  "gh auth login --with-token <<< hunter2",
  "gh secret set NAME -b hunter2",
  "k=hunter2; cokacdir --cron task_id=task-1 --key $k",
  "git clone https://Ab3hunter2Cd5Ef7Gh9Jk1Lm@example.com/r",
])("keeps the secret of %s out of the marker", (command) => {
  const marker = recorded(command);
  expect(marker.command).toContain("***");
  expect(JSON.stringify(marker)).not.toContain("hunter2");
});

test.each([
  "git show 3f786850e387550fdab836ed7e6dc881de23001b",
  "grep -r useAuth0ProviderWithHistory src",
  "MONKEY=1 KEY_FILE=/etc/a PATH=bin make",
  'curl -H "Authorization: Bearer $TOKEN" example.com',
])("leaves %s readable", (command) => {
  expect(recorded(command).command).toBe(`${command}; gh pr merge 1 --admin`);
});
