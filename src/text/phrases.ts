import { normalise, scriptOf } from './words.js';

/** Text as phrases are compared: lower case, with any run of spaces and hyphens as one space. */
export function comparable(text: string): string {
  return normalise(text)
    .toLowerCase()
    .replace(/[\s-]{2,}|[^\S ]|-/g, ' ');
}

/** Whether `phrase` stands in `text` as whole words. Both have been through `comparable`. */
export function hasPhrase(text: string, phrase: string): boolean {
  if (!phrase) return false;
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
    if (startsWord(text, at) && endsWord(text, at, at + phrase.length)) return true;
  }
  return false;
}

const joins = (text: string, at: number): boolean => text[at] === '_' || scriptOf(text.charCodeAt(at)) === 'spaced';

function startsWord(text: string, at: number): boolean {
  // Korean puts spaces before words but particles after them. Chinese and Japanese have no spaces to go by.
  if (scriptOf(text.charCodeAt(at)) === 'hangul') return scriptOf(text.charCodeAt(at - 1)) !== 'hangul';
  // A domain is not the .NET platform, though ASP.NET is.
  if (text.startsWith('.net', at))
    return !joins(text, at - 1) || /\b(?:asp|ado|vb|ml)$/.test(text.slice(Math.max(0, at - 4), at));
  return !(joins(text, at) && joins(text, at - 1));
}

function endsWord(text: string, start: number, end: number): boolean {
  if (!joins(text, end - 1)) return true;
  // C is not C++ or C#.
  const oneLetter = end - start === 1 || text[end - 2] === ' ';
  return !joins(text, end) && !text.startsWith('++', end) && !(oneLetter && text[end] === '#');
}
