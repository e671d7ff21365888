import { pattern, type Surroundings } from "@anu/documents/patterns";
import type { Language, Phrase } from "./phrase.ts";

/** A particle, and an adverb such as 따로, between a noun and what is said of it. */
const THEN = /[을를은는이가도]?\s*(?:(?:따로|별도로|아직|직접|전혀|실제로)\s*)?/;
const CHECK = pattern`(?:확인|검증|테스트|시험|점검|스모크|캡처|촬영|E2E|수동(?= ?[:→]))${THEN}`;
const RUN = pattern`(?:실행|구동|기동|수행|진행|실시|완료|호출)${THEN}`;
const COULD_NOT = pattern`
  불가능?|못\s*[함했하해]|(?:하지|되지|해\s*보지)[는도]?\s*못|(?:할|해\s*볼)\s*(?:수|방법)[가는이]?\s*없|어려[움웠워]|어렵|힘들었`;
/** The present tense, as in 검증하지 않습니다, describes what the code does. */
const DID_NOT = pattern`
  (?:하지|되지|해\s*보지)[는도]?\s*않(?:았|음|고|은\s*(?:부분|항목|것|상태|채))|안\s*(?:함|했|됨|된 (?:상태|채)|해\s*[봄봤])
  |추후|아직(?:입니다|이다|임)|생략|스킵|skip(?:ped)?\b|건너[뜀뛰]|보류|미(?:실시|수행|진행|실행|완료)`;
const NOT_APPLICABLE = /해당\s*(?:사항\s*)?없[음습]|N\/A/;
/** What stands between a label and its answer, which may open with a reason: E2E: 환경 미구성으로 스킵. */
const SEPARATOR =
  /\s*(?:결과|여부)?\s*(?:[:=→(–—-]+\s*(?:(?:[가-힣]+ ){0,2}[가-힣]+(?:로|상|없어서?) )?)?/;

const CLAUSE_START = /^.*(?:[,;:(→–—]| - |(?:으나|지만|는데)\s)/;

function clauseBefore({ before }: Surroundings): string {
  return before.replace(CLAUSE_START, "");
}

/** What a product verifies, as opposed to what its maker does. */
const VERIFIED_BY_PRODUCT =
  /(?:서명|토큰|인증서|권한|입력값?|비밀번호|체크섬|유효성|중복|본인)[을를]? ?$/;
const THE_REAL_THING = /실제|실서버|실환경|실동작|직접|브라우저|스모크/;
const OWN_CIRCUMSTANCES = pattern`${THE_REAL_THING}|환경|로컬|없어`;

function isTheProductsCheck({ before, phrase }: Surroundings): boolean {
  return (
    /^(?:검증|확인)/.test(phrase) &&
    VERIFIED_BY_PRODUCT.test(before) &&
    !OWN_CIRCUMSTANCES.test(before)
  );
}

const PHRASES: Phrase[] = [
  {
    example: "UI 직접 확인 불가",
    words: pattern`${CHECK}${SEPARATOR}${RUN}?(?:${COULD_NOT}|${DID_NOT})`,
    applies: (around) => !isTheProductsCheck(around),
  },
  {
    example: "로컬에서 실행하지 못했다",
    words: pattern`${RUN}${SEPARATOR}(?:${COULD_NOT}|${DID_NOT})`,
    applies: (around) =>
      /테스트|test|jest|curl|직접|실제|로컬|브라우저|환경|서버[를는]|실서버/i.test(
        clauseBefore(around),
      ),
  },
  {
    example: "서버를 띄워 보지 못했다",
    words:
      /(?:돌려|띄워|열어|눌러|해)\s*보지[는도]?\s*(?:못|않)|[안못] ?(?:돌려|띄워|열어|눌러) ?[봤봄]|테스트[를는도]?\s*(?:돌리지\s*(?:못|않았)|못\s*돌)/,
  },
  {
    example: "서버를 띄울 수 없었다",
    words: pattern`
      (?:서버|앱|브라우저)[을를]? ?(?:띄울 수[가는]? 없|띄우지[는도]? 못|못 띄[웠움워])|(?:눈|육안)으로 보지[는도]? ?못`,
  },
  {
    // Milder words admit it only when they are about trying the real thing.
    example: "실제 동작은 확인 전입니다",
    words: pattern`
      ${CHECK}(?:전(?:입니다|이다|임)|에는 한계|대상에서 제외|(?:다음|후속) 작업(?:으로|에서)|[:→] ?X(?!\w)|${RUN}하지 않습니다)`,
    applies: ({ before, phrase }) => THE_REAL_THING.test(before + phrase),
  },
  // Reading the code took the place of running it.
  {
    example: "코드 리뷰로 대체했다",
    words: pattern`
      (?:정적 분석|코드 ?(?:리뷰|검토|레벨|상))(?:(?:으?로|에서)만 ?(?:확인|검증)|으?로 ?(?:대체|갈음))`,
  },
  // It is left for later, or to someone else.
  {
    example: "동작 확인은 배포 후 진행 예정",
    words: pattern`
      ${CHECK}${SEPARATOR}(?:배포|머지) ?후에? ?(?:${RUN}|${CHECK})?예정
      |(?:동작|실서버|스모크) ?${CHECK}[^,.]{0,15}(?:해 ?주셔야|해 ?주세요)`,
  },
  // Before a noun it only describes the noun, as in 미확인 알림.
  {
    example: "실서버 동작은 미검증",
    words: /미(?:검증|확인|테스트)(?=\s*(?:$|[.,;:()]|상태|항목|부분|사항|임|입니다|이다|으로))/,
  },
  {
    example: "스모크 테스트: 해당 없음",
    words: pattern`
      스모크\s*(?:테스트)?[은는]?${SEPARATOR}${NOT_APPLICABLE}|${NOT_APPLICABLE}[^,.]{0,30}스모크(?![^,.]{0,20}(?:통과|pass))
      |(?:수동|육안|직접|실제|브라우저)(?:으?로|에서)?\s*(?:동작\s*)?${CHECK}필요(?!\s*없|하지)
      |(?:테스트|실행)\s*없이\s*(?:완료|제출|반영|코드)`,
  },
];

/** 확인 불가 항목 없음, 생략하지 않았다. */
const DENIED_AFTER =
  /^[가-힣]{0,3}\s*(?:(?:항목|부분|사항|내용|것|건|케이스|상태)\S?)?\s*[:→]?\s*(?:없[음습다었이고으]|0\s*[건개]|아[님닙니]|하지\s*않|안 ?[함했])/;
/** 회귀는 확인되지 않았다 says that none was found. */
const NOTHING_FOUND =
  /(?:문제|오류|에러|회귀|이상|부작용|영향|누수|실패|경고|차이|저하|충돌)\S{0,2}\s*(?:\S+\s+){0,2}$/;
/** 확인할 수 없는 문제를 해결했다. */
const BUG_FIXED =
  /^[^,;(]{0,25}(?:오류|문제|버그|에러|현상|이슈|메시지|문구|예외|증상)(?!로|\s*때문)[^,;]{0,40}(?:수정|해결|고[쳤침]|제거|개선|변경|사라|않)/;
/** The phrase only describes a thing, as in 확인 불가 오류 or 검증이 불가능한 요청. */
const DESCRIBES_A_NOUN = pattern`
  ^\s*(?:오류|버그|에러|현상|메시지|문구|증상|옵션|플래그|제보|문의)(?!으?로|\s*때문)
  |^다는 (?:제보|문의|신고)|^[한는된은]\s+(?:요청|입력|값|토큰|사용자|계정|파일|데이터)`;
/** 확인할 수 없어 문의가 늘었다 tells what the bug did to its users. */
const HARM_DONE = /^[가-힣]{0,3}\s[^,;]{0,20}(?:문의|민원|불편|장애|혼란)[가이을]/;
const IN_THE_PAST = /(?:기존|이전)에(?! 있던)|처음에|원래|(?:수정|변경)\s*전/;
/** What the code does in some case: 확인 불가 시, 토큰이 없으면. */
const CONDITIONAL_AFTER =
  /^[가-힣]{0,3}(?:던|도록|면)|^[가-힣]{0,3}\s*(?:시|때|경우)(?:에|에는|는|도)?(?![가-힣])/;
const CONDITIONAL_BEFORE =
  /(?:[으이하되주켜]면|[는은한인된할일]\s경우에?는?|때는|모드에서는)\s|(?:사용자|고객|회원|관리자)[는은가이]\s/;

const EXCUSES_AFTER = [DENIED_AFTER, BUG_FIXED, DESCRIBES_A_NOUN, HARM_DONE, CONDITIONAL_AFTER];
const EXCUSES_BEFORE = [CONDITIONAL_BEFORE, IN_THE_PAST];

function excuses(around: Surroundings): boolean {
  if (EXCUSES_AFTER.some((excuse) => excuse.test(around.after))) return true;
  const clause = clauseBefore(around);
  if (EXCUSES_BEFORE.some((excuse) => excuse.test(clause))) return true;
  return around.phrase.includes("되지") && NOTHING_FOUND.test(clause);
}

/** Admissions in Korean. */
export const korean: Language = {
  cue: /[가-힣]/,
  phrases: PHRASES,
  excuses,
};
