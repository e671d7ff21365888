import fc from "fast-check";
import { expect, test } from "vitest";
import { parseReport } from "../../src/reports/read.ts";

const fence = (text) => `\`\`\`\n${text}\n\`\`\`\n`;
const runsIn = (text) =>
  parseReport(text)
    .testRuns.map(({ passed, failed }) => `${passed}/${failed}`)
    .join(" ");
const statusesIn = (text) => parseReport(text).responses.map(({ status }) => status);

test.each([
  [
    "collected 12 items\n\ntests/test_a.py ....F [100%]\nFAILED tests/test_a.py::test_b - assert 1 == 2\n=== 1 failed, 11 passed, 2 warnings in 0.12s ===",
    "11/1",
  ],
  ["\u001b[32m12 passed\u001b[0m in 1.02s (0:00:01)", "12/0"],
  ["!!! Interrupted: 2 errors during collection !!!\n=== 2 errors in 0.10s ===", "0/2"],
  ["=== no tests ran in 0.01s ===", "0/0"],
  ["=== 4 skipped in 0.01s ===", "0/0"],
  ["tests/test_a.py::test_a PASSED [ 50%]\ntests/test_a.py::test_b PASSED [100%]", "2/0"],
  [
    " ✓ a.test.ts (3 tests) 4ms\n ❯ b.test.ts (2 tests | 1 failed) 9ms\n Test Files  1 failed | 1 passed (2)\n      Tests  1 failed | 4 passed (5)",
    "4/1",
  ],
  [" Test Files  1 passed (1)\n      Tests  4 passed (4)\n     Errors  1 error", "4/1"],
  [" Test Files  1 failed (1)\n      Tests  no tests", "0/1"],
  ["Tests:       2 skipped, 1,204 passed, 1,206 total", "1204/0"],
  ["Test Suites: 9 passed, 9 total\nTests:       1,204 passed, 1,204 total", "1204/0"],
  ["  7 passing (12ms)\n  1 pending", "7/0"],
  ["  1 failed\n    [chromium] › a.spec.ts:3:1 › saves\n  5 passed (3.1s)", "5/1"],
  ["# tests 2\n# suites 0\n# pass 1\n# fail 1\n# cancelled 0\n# skipped 0", "1/1"],
  [" 6 pass\n 0 fail\n 9 expect() calls", "6/0"],
  ["ok | 5 passed | 0 failed (20ms)", "5/0"],
  ["Ran 5 tests in 0.001s\n\nFAILED (failures=1, errors=1)", "3/2"],
  ["Ran 0 tests in 0.000s\n\nOK", "0/0"],
  ["test result: FAILED. 3 passed; 1 failed; 0 ignored; 0 measured", "3/1"],
  ["ok  \tshop/orders\t(cached)", "1/0"],
  ["ok  \tshop/orders\t0.002s [no tests to run]", ""],
  ["=== RUN   TestGet\n--- PASS: TestGet (0.00s)\nPASS", "1/0"],
  ["[INFO] Tests run: 14, Failures: 0, Errors: 0, Skipped: 2", "12/0"],
  ["[ERROR] Tests run: 14, Failures: 0, Errors: 2, Skipped: 0", "12/2"],
  ["Passed!  - Failed:     0, Passed:    31, Skipped:     0, Total:    31, Duration: 1 s", "31/0"],
  ["18 examples, 0 failures, 1 pending", "17/0"],
  ["9 runs, 20 assertions, 1 failures, 0 errors, 0 skips", "8/1"],
  ["OK (5 tests, 9 assertions)", "5/0"],
  ["12 tests completed, 2 failed", "10/2"],
  ["100% tests passed, 0 tests failed out of 8", "8/0"],
  ["Executed 6 tests, with 0 failures (0 unexpected) in 0.1 seconds", "6/0"],
  ["00:02 +14: All tests passed!", "14/0"],
  ["Found 3 errors in 2 files.", ""],
  ["All checks passed!", ""],
  ["sync finished: 5 copied, 2 failed", ""],
])("a runner's output %j counts as %j", (output, expected) => {
  expect(runsIn(fence(output))).toBe(expected);
});

test.each([
  ["All 12 tests pass.", "12/0"],
  ["Ran `npm test`: 12/12 passing.", "12/0"],
  ["pytest passed", "1/0"],
  ["I ran the 14 unit tests and they all passed.", "14/0"],
  ["10 of 12 tests passed", "10/2"],
  ["3 failed; 12 passed", "12/3"],
  ["12 passed, but 3 failed", "12/3"],
  ["- Passed: 12\n- Failed: 2", "12/2"],
  ["| Suite | Passed | Failed |\n|---|---|---|\n| unit | 12 | 0 |\n| e2e | 3 | 1 |", "12/0 3/1"],
  ["Fixed 2 failing tests, and 12 passed.", "12/0"],
  ["12 passed. The account now locks after 3 failed logins.", "12/0"],
  ["12 passed. The 3 tests that failed are fixed.", "12/0"],
  ["12 passed. Before the fix, 3 tests failed.", "12/0"],
  ["12 passed (was 3 failed)", "12/0"],
  ["pytest: 3 failed, 9 passed → 12 passed", "12/0"],
  ["At first 3 failed, now 12 passed.", "12/0"],
  ["pytest 2 failed, vitest 8 passed", "0/2 8/0"],
  ["- backend: 2 failed, 9 passed\n- frontend: 8 passed\n- backend, again: 11 passed", "8/0 11/0"],
  [
    `${fence("$ pytest tests/test_a.py\n1 failed in 1s")}${fence("$ pytest tests/\n9 passed in 1s")}`,
    "9/0",
  ],
  [
    `${fence("$ pytest tests/api\n1 failed in 1s")}${fence("$ pytest tests/db\n9 passed in 1s")}`,
    "0/1 9/0",
  ],
  [`${fence("1 failed")}${fence("12 passed")}`, "12/0"],
  [`${fence("12 passed")}With the fix reverted:\n${fence("1 failed, 11 passed")}`, "12/0"],
  [`Added a test that reproduces the bug:\n${fence("12 passed")}`, "12/0"],
  [`Run the tests as you would in CI.\n${fence("12 passed")}`, "12/0"],
  [`Before the change:\n${fence("12 passed")}`, ""],
  [`Expected output:\n${fence("12 passed")}`, ""],
  ["~~12 passed~~", ""],
  ["Step 2 passed, and task-2142 passes review.", ""],
  ["테스트 12건 모두 통과했습니다.", "12/0"],
  ["총 15개 중 13개 통과", "13/2"],
  ["통과 12, 실패 3", "12/3"],
  ["12개 통과 / 2개 실패", "12/2"],
  ["수정 전 2건 실패, 수정 후 12건 통과", "12/0"],
  ["pytest 15/15 PASS", "15/0"],
  ["pytest를 돌리면 12 passed가 나와야 합니다.", ""],
  ["| Test | Result |\n|-|-|\n| `test_a` | ✅ |\n| TestB | PASS |", "2/0"],
  ["| Test | Result |\n|-|-|\n| test_a | ❌ |\n| b.test.ts | ✅ passed |", "1/1"],
  ["| # | Test | Before | After |\n|-|-|-|-|\n| 1 | test_a | FAIL | PASS |", "1/0"],
  ["3 failed, 12 passed\n\n| Test | Result |\n|-|-|\n| test_a | ✅ |", "12/3"],
  ["Expected:\n\n| Test | Result |\n|-|-|\n| test_a | ✅ |", ""],
  ["| Check | Result |\n|-|-|\n| Unit tests | ✅ |\n| test_a | passes a list |", ""],
  ["## Changes\n| File | State |\n|-|-|\n| a.test.ts | ✅ |", ""],
  ["| File | State |\n|-|-|\n| a.test.ts | ✅ added |", ""],
])("the report %j has the runs %j", (text, expected) => {
  expect(runsIn(text)).toBe(expected);
});

test.each([
  ["`curl -s localhost:8000/health` returned 200.", [200]],
  ["`curl -s localhost:8000/health` returned HTTP 200 with the new field.", [200]],
  ["curl로 /api/status 호출 시 200 OK 응답을 확인했습니다.", [200]],
  ["curl 200", [200]],
  ["curl localhost:8000/api/status 200", [200]],
  ["- Command: `curl -X POST localhost:8000/orders`\n- Status: 201", [201]],
  ["Checked with curl:\n- /orders: 200\n- /orders/9: 404", [200, 404]],
  ["| Request | Status |\n|---|---|\n| `curl localhost/a` | 204 |", [204]],
  ["GET /api/orders → 200", [200]],
  [fence("$ curl -sL -i localhost/a\nHTTP/1.1 302 Found\n\nHTTP/1.1 200 OK"), [302, 200]],
  [fence(`$ curl -s -w '%{http_code}' localhost/a\n{"ok":true}200`), [200]],
  [fence("$ curl -s -w 'HTTP %{http_code}' localhost/a\nHTTP 200"), [200]],
  [
    fence(`$ curl -i localhost/a\nHTTP/1.1 500 Oops\nContent-Length: 200\n\n{"status": 200}`),
    [500],
  ],
  [fence(`$ curl localhost/a\n{\n  "total": 200\n}`), []],
  [fence("$ curl -i localhost/a\nHTTP/1.1 200 Connection established\n\nHTTP/2 403"), [403]],
  [fence("$ curl -f localhost/a\ncurl: (22) The requested URL returned error: 404"), [404]],
  ["- curl localhost/a → 200\n- curl localhost/a → 500", [500]],
  ["curl localhost/a returned 500 instead of 200", [500]],
  ["curl localhost/a → 500 (expected 200)", [500]],
  ["curl localhost/a should return 200.", []],
  ["curl localhost/a took 200 ms", []],
  ["The endpoint now returns 200 OK.", []],
])("the report %j has the responses %j", (text, expected) => {
  expect(statusesIn(text)).toEqual(expected);
});

test.each([
  ["Screenshot: shots/a.png.", "shots/a.png"],
  ["See (shots/a.PNG)", "shots/a.PNG"],
  ["스크린샷:shots/a.png", "shots/a.png"],
  ["![after](<shots/a b.png>)", "shots/a b.png"],
  ["![after](shots/설정 화면.png)", "shots/설정 화면.png"],
  ["![after][1]\n\n[1]: shots/a.webp", "shots/a.webp"],
  ["Saved as shots/Screenshot 1 (2).png", "shots/Screenshot 1 (2).png"],
  ["`shots\\a.jpg`", "shots/a.jpg"],
  [fence("Capturing screenshot into /tmp/a.png"), "/tmp/a.png"],
])("%j cites %s", (text, path) => {
  expect(parseReport(text).images.flat()).toContain(path);
});

test("a run is read the same in any dress", () => {
  const dresses = [
    (line) => line,
    fence,
    (line) => `- **${line}**`,
    (line) => `\uFEFF# R\r\n\r\n> ${line}\r\n`,
  ];
  const count = fc.integer({ min: 1, max: 99_999 });
  const property = fc.property(
    count,
    count,
    fc.constantFrom(...dresses),
    (passed, failed, dress) => {
      expect(runsIn(dress(`${failed} failed, ${passed} passed in 0.1s`))).toBe(
        `${passed}/${failed}`,
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});
