import { termOf } from '../text/terms.js';
import { wordsOf } from '../text/words.js';

const MOST = { useCases: 4, characters: 120 };

const USE_WHEN =
  /^.{0,40}?\b(?:use[d]?|apply|invoke|activates?|triggers?|load)\b.{0,30}?\b(?:when(?:ever)?|for|to|if|on|(?=after|before))\b:?\s*|^when(?:ever)?\s+/i;
const THE_USER =
  /^(?:(?:the\s+|a\s+)?(?:users?|you|someone)\s+(?:(?:are|is)\s+)?)?(?:(?:wants?|needs?|asks?|asked|mentions?|says?)\s+(?:to\s+|for\s+|about\s+)?)?/i;

const QUOTED = /(?<!\w)(?:["“]([^"“”]{2,80})["”]|'((?:[^']|'(?=\w)){2,80})')(?!\w)/g;
/** What follows one of these lists examples, and not further situations. */
const EXAMPLES = / [—–-] |: |\b(?:such as|including|like)\b/;

export const statesWhen = (sentence: string): boolean => USE_WHEN.test(sentence);

/** The situations that a description's sentences name, then those that the body's `cues` list. */
export function deriveUseCases(sentences: string[], cues: string[]): string[] {
  const stated = sentences.filter(statesWhen).flatMap((sentence) => situations(sentence.replace(USE_WHEN, '')));
  const listed = cues.filter((line) => /^[-*+] /.test(line)).map((line) => line.slice(2));
  const cleaned = [...stated, ...listed, ...(stated.length > 0 ? [] : sentences)]
    .slice(0, 2 * MOST.useCases)
    .map((text) =>
      text
        .replace(/[*`"“”]/g, '')
        .replace(/^\s*(?:when\s+)?/i, '')
        .replace(THE_USER, '')
        .replace(/[\s.,:;]+$/, ''),
    )
    .filter((text) => wordsOf(text).some(termOf))
    .map(shortened);
  return [...new Set(cleaned)].slice(0, MOST.useCases);
}

/** Splits "a, b, or c" into its cases. In a list of quoted phrases, each is one. */
function situations(list: string): string[] {
  const quotations = [...list.matchAll(QUOTED)];
  const phrases = quotations.map(([, double, single]) => double ?? single ?? '').filter((text) => lengthOf(text) > 1);
  if (quotations.length < 2 || phrases.length === 0) return itemsOf(list);
  // The item that leads into the quotations says only "mentions" or the like.
  const before = list.slice(0, quotations[0]?.index).replace(/(?:^|[,;.]|\bor\b)(?:(?!\bor\b)[^,;.])*$/, '');
  return [...itemsOf(before), ...phrases];
}

/** A word or two is no case of its own, as in "plan, design, or run a test", so it stays with its neighbours. */
function itemsOf(list: string): string[] {
  const cases: string[] = [];
  let previous = '';
  for (const part of list.split(/[,;]"?\s+(?![^(]{0,200}\))/)) {
    const item = part.replace(/^(?:or|and)\s+/, '');
    const last = cases.at(-1) ?? '';
    const apart = !EXAMPLES.test(`${last} ${item.slice(0, 10)}`) && standsAlone(previous) && standsAlone(item);
    if (!last || apart || /^when\b/.test(item)) cases.push(item);
    else cases[cases.length - 1] = `${last}, ${part}`;
    previous = item;
  }
  return cases;
}

const lengthOf = (text: string): number => text.trim().split(/\s+/).length;
const standsAlone = (item: string): boolean => lengthOf(item) > (/^\w+ing\b/.test(item) ? 1 : 2);

/** Cuts a long one at the end of an item if it can, and else of a word. */
function shortened(text: string): string {
  if (text.length <= MOST.characters) return text;
  const start = text.slice(0, MOST.characters);
  const whole = /^.{40,}(?=[,;:] | [—–(])/.exec(start)?.[0] ?? start.replace(/\s\S*$|[\ud800-\udbff]$/, '');
  return whole.replace(/ \([^)]*$/, '').replace(/(?:,? (?:and|or|an?|the|to|of|for|in|on|with|that))+$/, '');
}
