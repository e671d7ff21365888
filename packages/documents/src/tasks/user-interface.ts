import { type Inline, proseOf } from "../markdown/inline.ts";
import { anyOf, occurrencesOf, type Surroundings } from "../patterns.ts";

const UI_WORD = /\b(?:G?UI|components?|screens?)\b|컴포넌트|화면/i;
/** The same words in senses that have nothing to look at. */
const OTHER_SENSE =
  /\b(?:connected|principal|path|URL|date|time|version|back-?end) components?\b|\bscreens? out\b/gi;
const PATH = /(?<!\S)(?:[\w.-]+\/[\w./*-]*\.\w+|[a-z.-]+\/[a-z./*-]*|[\w-]+\.[a-z]{1,4}\b)/g;
const DENIED_BEFORE = /(?:\b(?:no|not|non|never|without|nothing)\b|n['’]t)[^,;:]{0,30}$/i;
/** UI 변경 없음, "the screen stays unchanged". */
const DENIED_AFTER = anyOf(
  /^(?:[\s/·,:(]|UI|컴포넌트|화면|[은는이가을를와과도의]|변경|수정|작업|영향|관련|사항)*(?:없|무관|아님|아니|금지|제외|건드리지|하지 ?않|바꾸지|그대로)/,
  /^(?: (?:changes?|work))?:?(?: (?:is|are|stays?|remains?))? (?:unchanged|untouched|unaffected|not affected|out of scope|none)/,
);
/** "The button does not fit the screen" is about the screen; "do not touch the screen" is not. */
const ABOUT_THE_WORK =
  /(?:\b(?:no|non|without(?: any)?|not an?)[ -](?:\w+,? or )?|(?:chang|touch|affect|modif|involv|edit|to do with)\w* (?:\w+ ){0,3})$/i;

/** How far from such a word a denial is looked for. */
const REACH = 60;

function isDenied({ before, after }: Surroundings): boolean {
  return (DENIED_BEFORE.test(before) && ABOUT_THE_WORK.test(before)) || DENIED_AFTER.test(after);
}

/** Whether the prose is about UI, a component or a screen. Paths and "no UI changes" do not count. */
export function isAboutUserInterface(inlines: readonly Inline[]): boolean {
  const sentences = inlines.flatMap((inline) =>
    proseOf(inline)
      .replace(PATH, " ")
      .replace(OTHER_SENSE, " ")
      .split(/[.!?]\s|\n/),
  );
  return sentences.some((sentence) => !occurrencesOf(UI_WORD, sentence, REACH).every(isDenied));
}
