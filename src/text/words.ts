/** Splits text into words. A loop over code units, because Unicode regexes are slow both to compile and to run. */

type Script = 'none' | 'spaced' | 'han' | 'hiragana' | 'katakana' | 'hangul' | 'thai';

const isAsciiLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
const isAsciiWord = (code: number): boolean => isAsciiLetter(code) || (code >= 48 && code <= 57);

let letter: RegExp | undefined;

export function scriptOf(code: number): Script {
  if (!(code >= 128)) return isAsciiWord(code) ? 'spaced' : 'none';
  if ((code >= 0x3400 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff) || code === 0x3005) return 'han';
  if (code >= 0x3041 && code <= 0x309f) return 'hiragana';
  if (code >= 0x30a1 && code <= 0x30ff) return code === 0x30fb ? 'none' : 'katakana';
  if (code >= 0xac00 && code <= 0xd7af) return 'hangul';
  if (code >= 0x0e01 && code <= 0x0eff) return 'thai';
  if ((code >= 0x2000 && code <= 0x2bff) || (code >= 0xfe00 && code <= 0xfe0f)) return 'none';
  letter ??= /[\p{L}\p{M}\p{N}]/u;
  return letter.test(String.fromCharCode(code)) ? 'spaced' : 'none';
}

/** One spelling for text that looks the same: composed accents, narrow Latin letters, straight apostrophes. */
export function normalise(text: string): string {
  return /[^\0-\x7f]/.test(text) ? text.normalize('NFKC').replace(/[‘’]/g, "'") : text;
}

/** Chinese characters that are grammar, and so part words. */
const HAN_GRAMMAR = new Set('的了是我你他她它们这那哪吗呢吧啊把被和与或及在给帮请个些很也就都还么什怎');
const CONTRACTION = /'(?:s|t|d|m|re|ve|ll)(?![a-z])/iy;

export type WordVisitor = (word: string, start: number, end: number) => void;

/**
 * Calls `visit` with each word of normalised text, in lower case. C++, C# and .NET are words. Scripts that are written
 * without spaces give overlapping pairs of characters; hiragana, which is mostly grammar, gives nothing.
 */
export function eachWord(text: string, visit: WordVisitor): void {
  for (let at = 0; at < text.length; ) {
    const script = scriptOf(text.charCodeAt(at));
    if (script === 'none') {
      at++;
      continue;
    }
    const start = at;
    do at++;
    while (scriptOf(text.charCodeAt(at)) === script);
    if (script === 'spaced') at = visitSpaced(text, start, at, visit);
    else if (script === 'katakana') visit(text.slice(start, at).replace(/ー$/, ''), start, at);
    else if (script !== 'hiragana') visitPairs(text, start, at, visit);
  }
}

/** Returns where the word ends, with any symbols or contraction that belong to it. */
function visitSpaced(text: string, start: number, end: number, visit: WordVisitor): number {
  const word = text.slice(start, end).toLowerCase();
  const next = text[end];
  if (next === "'") {
    CONTRACTION.lastIndex = end;
    const ending = CONTRACTION.exec(text)?.[0].toLowerCase() ?? '';
    visit(ending === "'t" ? `${word}'t` : word, start, end + ending.length);
    return end + ending.length;
  }
  const symbols = next === '+' && text[end + 1] === '+' ? '++' : next === '#' && word.length === 1 ? '#' : '';
  if (symbols && isAsciiLetter(text.charCodeAt(end - 1)) && !isAsciiLetter(text.charCodeAt(end + symbols.length))) {
    visit(word + symbols, start, end + symbols.length);
    return end + symbols.length;
  }
  // example.net is a domain; .net and ASP.NET are the platform.
  const platform =
    word === 'net' && text[start - 1] === '.' && (text[start] === 'N' || !isAsciiWord(text.charCodeAt(start - 2)));
  visit(platform ? '.net' : word, platform ? start - 1 : start, end);
  return end;
}

function visitPairs(text: string, start: number, end: number, visit: WordVisitor): void {
  let from = start;
  for (let at = start; at <= end; at++) {
    if (at < end && !HAN_GRAMMAR.has(text[at] as string)) continue;
    if (at - from === 1) visit(text[from] as string, from, at);
    for (let i = from; i + 1 < at; i++) visit(text.slice(i, i + 2), i, i + 2);
    from = at + 1;
  }
}

export function wordsOf(text: string): string[] {
  const words: string[] = [];
  eachWord(normalise(text), (word) => words.push(word));
  return words;
}

/** Whether the word is from a script that `eachWord` cannot split at spaces. */
export function isUnspaced(word: string): boolean {
  const script = scriptOf(word.charCodeAt(0));
  return script !== 'spaced' && script !== 'none';
}
