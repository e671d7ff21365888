import fc from "fast-check";
import { expect, test } from "vitest";
import { matchFindings } from "../../src/index.ts";

/** `location | summary`, or a summary alone. */
function finding(text, agent = "") {
  const [summary, location = ""] = text.split(" | ").reverse();
  return { summary, location, agent };
}
const sizes = ({ defects }) =>
  defects.map((each) => `${each.harness.length}:${each.baseline.length}`);
const isSame = (a, b) => matchFindings([finding(a)], [finding(b)]).defects.length === 1;

test.each([
  [
    "The retry loop never ends when the server keeps failing",
    "Unbounded retries: a failing server makes it loop forever",
  ],
  ["parse_header crashes on None", "parseHeader throws when the value is null"],
  ["src/db.ts:40 | The query is built by concatenation", "db.ts:41 | SQL injection"],
  [
    "a/Cart.java:10-20 | Discount is applied after tax",
    "Cart.java#L14 | Totals are wrong for taxed orders",
  ],
  [
    "api.py:3 | loadUser may return None, which is not checked",
    "users.py:80 | Callers of loadUser do not check for None",
  ],
  [
    "주문 저장 시 트랜잭션이 누락되어 부분 커밋이 발생함",
    "트랜잭션 없이 주문을 저장해서 일부만 커밋될 수 있다",
  ],
  ["비밀번호가 로그에 평문으로 남는다", "패스워드를 그대로 로깅함"],
  ["재고차감 로직에 동시성 문제", "재고를 차감할 때 경쟁 조건이 있음"],
  ["쿠폰 만료일 비교가 서버 시간대에 의존", "쿠폰 유효기간 판정 시 타임존 미고려"],
  ["반복문 안에서 회원을 조회해 N+1 발생", "N+1 쿼리 — 루프마다 사용자 조회"],
  ["청약철회 기간 산정에서 공휴일이 빠져 있다", "공휴일을 고려하지 않고 청약 철회기간을 계산"],
  ["Pay.java:88 | 환불 금액이 두 번 차감됨", "src/Pay.java:88 | The refund is subtracted again"],
  ["Pay.java:88 | 정산 기준이 약관과 어긋남", "Pay.java:89 | Settlement does not follow the terms"],
  ["findByEmail 결과가 비었을 때 처리하지 않음", "An empty result of findByEmail is dereferenced"],
  [
    "Order.java | 외부 API 호출에 타임아웃 미설정",
    "Order.java:31 | The HTTP client waits forever, as it has no timeout",
  ],
  ["검색어를 검증 없이 SQL에 넣어 인젝션 가능", "SQL injection through the search term"],
  [
    "OrderService:42 | 할인율이 두 번 적용됨",
    "order.service.ts:42 | The discount is applied again",
  ],
  ["Order#cancel L42 | 할인이 잘못 적용", "Order.java:42 | The discount is misapplied"],
  ["UserMapper.xml 31행 | 달러 치환자 사용", "UserMapper.xml:31 | String substitution"],
  ["Dockerfile:3 | 루트 계정으로 실행됨", "Dockerfile:3 | The container runs as root"],
  ["Order.cancel() | 포인트가 복구되지 않음", "Order.java:47 cancel() | Points are not restored"],
  [
    "retry_count 가 증가하지 않아 영원히 돈다",
    "It spins forever: retry_count is never incremented",
  ],
])("the same: %s ≈ %s", (a, b) => {
  expect([isSame(a, b), isSame(b, a)]).toEqual([true, true]);
});

test.each([
  [
    "This could potentially cause an issue in the code",
    "This function may cause a potential problem with caching",
  ],
  ["a.ts:4 | Missing null check", "b.ts:4 | Missing null check"],
  ["web/index.ts:4 | Missing null check", "api/index.ts:4 | Missing null check"],
  ["db.ts:40 | SQL injection", "db.ts:40 | Typo in the alias"],
  ["db.ts:10 | The connection is never closed", "db.ts:30 | Results are unsorted"],
  [
    "syncCalendarEvents runs one query for each attendee",
    "syncCalendarEvents logs the access token in plain text",
  ],
  ["주문 조회에 인덱스가 없어 느림", "주문 취소 시 권한 검사가 없음"],
  ["예외 처리가 필요합니다", "테스트 추가가 필요합니다"],
  ["입력값 검증 누락", "단위 테스트 누락"],
  ["결제 실패 시 재시도가 없다", "결제 금액 반올림 오류"],
  ["Pay.java:88 | SQL 인젝션 위험", "Pay.java:88 | N+1 query in the loop"],
  ["Pay.java:10 | 변수명이 모호함", "Pay.java:300 | The refund is subtracted again"],
  ["캐시 키에 테넌트가 빠져 있음", "The cache grows without a limit"],
  [
    "Users.save() | Duplicate emails are accepted",
    "Users.save() | The password is stored unhashed",
  ],
  ["Users.save() | 이메일 중복 확인 안 함", "Users.save() | 비밀번호를 해시하지 않음"],
  ["app/[id]/page.tsx:2 | Missing null check", "app/[slug]/page.tsx:2 | Missing null check"],
  ["(shop)/page.tsx:2 | Missing null check", "(admin)/page.tsx:2 | Missing null check"],
  ["cart.ts:2 | Unused import", "cart.py:2 | Unused import"],
  ["UserService:20 | null 체크 누락", "OrderService:88 | null 체크 누락"],
])("different: %s ≠ %s", (a, b) => {
  expect([isSame(a, b), isSame(b, a)]).toEqual([false, false]);
});

test("a defect that two specialists report counts once, matched or not", () => {
  const leak = "io.go:7 | The file handle leaks when the read fails";
  const race = "job.go:9 | The counter is updated without a lock";
  const harness = [finding(leak, "a"), finding(leak, "b"), finding(race, "a"), finding(race, "b")];
  expect(
    sizes(matchFindings(harness, [finding("The file handle leaks on a failed read")])),
  ).toEqual(["2:1", "2:0"]);
});

test("the same mistake at two places is two defects", () => {
  const at = (line) => finding(`a.ts:${line} | The promise is not awaited`);
  expect(sizes(matchFindings([at(10), at(30), at(200)], [at(10)]))).toEqual(["1:1", "1:0", "1:0"]);
});

test("a ruling overrules the score, and frees a finding for its next best partner", () => {
  const [a, b, c, d] = [
    "The cache never expires",
    "The cache never expires",
    "Cache entries do not expire",
    "x",
  ].map((text) => finding(text));
  const matched = (rulings) => matchFindings([a], [b, c, d], { rulings }).defects[0].baseline;
  expect(matched([{ pair: [a, b], same: false }])).toEqual([c]);
  expect(matched([{ pair: [a, d], same: true }])).toContain(d);
});

test("every finding is in one defect, whatever the text", () => {
  const word = fc.oneof(
    fc.constantFrom("null", "cache", "누락", "a.ts:1", "b.ts:9", "getUser"),
    fc.string({ unit: "grapheme" }),
  );
  const side = fc.array(
    fc.array(word).map((words) => ({ summary: words.join(" ") })),
    { maxLength: 6 },
  );
  const property = fc.property(side, side, (harness, baseline) => {
    const { defects } = matchFindings(harness, baseline);
    const placed = defects.flatMap((each) => [...each.harness, ...each.baseline]);
    expect([placed.length, new Set(placed).size]).toEqual([
      harness.length + baseline.length,
      placed.length,
    ]);
    for (const { score } of defects) expect(score >= 0 && score < 1.001).toBe(true);
  });
  fc.assert(property, { seed: 8 });
});
