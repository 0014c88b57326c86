import { STOP_WORDS } from '../../text/stop-words.js';
import { isUnspaced, wordsOf } from '../../text/words.js';
import { namesChecklist } from './cues.js';

const KEYWORD_LABEL =
  /^(?:[\w-]+ ){0,2}(?:key ?words?|tags|trigger (?:words|terms|phrases)|triggers|search terms|seo)(?: [\w-]+){0,2} ?[:：]/i;
const SEPARATOR = /[,;·•、，；]| [|/] /;
const PLATITUDE =
  /\b(?:best practices?|be (?:very )?(?:careful|thorough|helpful|diligent|accurate|professional|mindful)|carefully|thoroughly|(?:high|highest|good|best|top)[- ]quality|ensure (?:\w+ )?quality|do your best|good job|it(?: i|')s (?:\w+ )?(?:important|essential|crucial)|keep in mind|pay (?:\w+ )?attention|attention to detail|works? (?:correctly|properly|well)|as (?:needed|appropriate|necessary)|strive|everything|things)\b/i;

/**
 * `keywords` is there to be matched and not read: it is labelled so, or has no grammar at all.
 * `list` is a long enumeration within a sentence, which may be honest but is no instruction either.
 */
export function wordListKind(prose: string, english: boolean): 'keywords' | 'list' | undefined {
  if (prose.length < 25) return undefined;
  if (KEYWORD_LABEL.test(prose) && wordsOf(prose).length >= 6) return 'keywords';
  if (isBag(prose, english) || (prose.length > 80 && namesChecklist(prose))) return 'keywords';
  const items = prose.split(SEPARATOR);
  if (items.length < 6) return undefined;
  const short = items.filter(isShortItem).length;
  if (short === items.length && !/[:：(]|\b(?:and|or)\b/.test(prose) && english)
    return short >= 8 ? 'keywords' : 'list';
  return short >= 10 ? 'list' : undefined;
}

function isShortItem(item: string): boolean {
  const text = item.trim();
  return isUnspaced(text) ? text.length <= 6 : text.split(/\s+/, 4).length <= 3;
}

/** Many words in a row with neither punctuation nor the small words that every language puts between others. */
function isBag(prose: string, english: boolean): boolean {
  let run = 0;
  for (const word of prose.split(' ')) {
    const joins = english ? STOP_WORDS.has(word.toLowerCase()) : word.length <= 3 && !isUnspaced(word);
    run = joins || !/^[\p{L}\p{N}][\p{L}\p{N}\p{M}-]*\.?$/u.test(word) ? 0 : run + 1;
    if (run >= (english ? 10 : 16)) return true;
  }
  return false;
}

/** Advice that would fit any file. `terms` is how many of its words are about a subject. */
export function isPlatitude(prose: string, words: number, terms: number): boolean {
  return words >= 3 && terms <= (words >= 10 ? 1 : 0) && PLATITUDE.test(prose) && !/[:?]$/.test(prose);
}
