import { expect, test } from "vitest";
import { parseReport } from "../../src/reports/read.ts";

test.each([
  ["## Unresolved\n- a\n  - more on a\n- b\n## Next\n- c", ["a", "b"]],
  ["### 3. ⚠️ OPEN_ISSUES (2)\n1. a\n2. b", ["a", "b"]],
  [
    "## 미해결 이슈\n- 가 (범위 외)\n- [범위외] 나\n- 다: 해결됨\n- 라: 해결 필요\n- 마 (미해결)",
    ["라: 해결 필요", "마 (미해결)"],
  ],
  [
    "## Known issues\n- [x] a\n- ~~b~~\n- c (resolved)\n- Fixed: d\n- ✅ e\n- [ ] f\n- g must be fixed\n- h (not resolved)",
    ["f", "g must be fixed", "h (not resolved)"],
  ],
  ["## Known issues\n- a was resolved in this task\n- b — RESOLVED", []],
  [
    "## Unresolved\n- Fixed-width fonts overflow\n- None of the exports are cached\n- 재시도 로직 없음",
    ["Fixed-width fonts overflow", "None of the exports are cached", "재시도 로직 없음"],
  ],
  ["## Remaining / Unresolved\n- a", ["a"]],
  ["## Risks and open issues (1)\n- a\n## 한계 및 미해결 사항\n- b", ["a", "b"]],
  ["## Lint and unresolved imports\n- a", []],
  ["## Unresolved\nNone.", []],
  ["## Unresolved\n- No known issues", []],
  ["## 미해결\n- 없음", []],
  ["## Unresolved\nThese remain:\n- a\n\nOut of scope:\n- b", ["a"]],
  ["## Unresolved\n- In scope:\n  - a\n  - b\n- Out of scope\n  - c", ["a", "b"]],
  ["## Unresolved\n- a\n  - out-of-scope: another team's", []],
  ["## 미해결\n### 범위 내\n- 가\n### 범위 외\n- 나\n### 자체 해결 (1건)\n- 다", ["가"]],
  ["## Unresolved\n### Slow export\nIt takes a minute.\n\nSometimes two.", ["Slow export"]],
  ["## Unresolved\n| Item | State |\n|---|---|\n| a | open |\n| b | resolved |", ["a | open"]],
  ["## 범위 내 미해결 (1건)\n- 가", ["가"]],
  ["Unresolved:\n- a\n- b\n\nNotes:\n- c", ["a", "b"]],
  ["- Status: done\n- Unresolved:\n  - a\n  - b", ["a", "b"]],
  ["## Open issues\n| Issue | In scope? |\n|-|-|\n| a | Yes |\n| b | No |", ["a | Yes"]],
  ["## Unresolved\n### Slow\n- Cause: a\n- Impact: b\n### Leak\n- Status: out of scope", ["Slow"]],
  ["## Known issues\nAll of these were there before, and are out of scope here:\n- a\n- b", []],
  ["## Unresolved\n- a (beyond the scope of this task)\n- [OUT_OF_SCOPE] b\n- FIXED - c", []],
  [
    "## Unresolved\n- The lock goes out of scope early\n- 범위 외 값에서 멈춤\n- No paging of items",
    ["The lock goes out of scope early", "범위 외 값에서 멈춤", "No paging of items"],
  ],
  ["## 미해결\n현재 남아 있는 이슈는 없습니다.", []],
  ["```\n## Unresolved\n- a\n```", []],
])("%j leaves %j unresolved", (text, items) => {
  expect(parseReport(text).unresolved).toEqual(items);
});

test.each([
  ["- `src/a.ts`: only passes `x.y` on", [["src/a.ts", "only passes x.y on"]]],
  [
    "- src/a.ts — same call\n- ./src/b.ts:12 (a type only)",
    [
      ["src/a.ts", "same call"],
      ["src/b.ts", "a type only"],
    ],
  ],
  [
    "- `src/a.ts`, `src/b/**`: 영향 없음",
    [
      ["src/a.ts", "영향 없음"],
      ["src/b/**", "영향 없음"],
    ],
  ],
  ["- src/**/*.test.ts: they pass", [["src/**/*.test.ts", "they pass"]]],
  ["- pkg/__init__.py: a re-export", [["pkg/__init__.py", "a re-export"]]],
  ["- src/a.ts\n  - same call", [["src/a.ts", "same call"]]],
  ["| File | Why |\n|---|---|\n| `src/a.ts` | same call |", [["src/a.ts", "same call"]]],
  ["| # | File | Why |\n|-|-|-|\n| 1 | src/a.ts | same call |", [["src/a.ts", "same call"]]],
  ["```yaml\n- path: src/a.ts\n  reason: same call\n```", [["src/a.ts", "same call"]]],
  ["- Checked src/{a,b}.ts: same call", [["src/{a,b}.ts", "same call"]]],
  ["- src/설정.ts는 영향 없음", [["src/설정.ts", "는 영향 없음"]]],
  ["Only the type is used:\n- src/a.ts", [["src/a.ts", "Only the type is used:"]]],
  ["- src/a.ts", [["src/a.ts", ""]]],
])("under impact_reviewed, %j gives %j", (text, entries) => {
  const { impactReviewed } = parseReport(`## Impact reviewed\n${text}`);
  expect(impactReviewed.map(({ path, reason }) => [path, reason])).toEqual(entries);
});
