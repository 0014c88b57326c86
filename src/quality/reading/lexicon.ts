import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';
import { hash32 } from '../../base/hash.js';
import { remembering } from '../../base/remember.js';
import { factsOf } from '../../text/lexicon.js';
import { termOf } from '../../text/terms.js';
import lexicon from '../data/lexicon.json';

const HASHES = 5;

/** The bits that stand for a word in a Bloom filter of `size` bits. */
export function bitsOf(word: string, size: number): number[] {
  const stem = porter.stem(word);
  const [first, step] = [hash32(stem), hash32(stem, 0x9e3779b9)];
  return Array.from({ length: HASHES }, (_, index) => (first + index * step) % size);
}

let filter: Buffer | undefined;

/** Whether a lower-case word is English or common in technical writing. A few invented words pass too. */
export const isKnownWord = remembering((word) => {
  // The router's table has most words, and has stemmed them already.
  if (factsOf(termOf(word)).listed) return true;
  filter ??= Buffer.from(lexicon.filter, 'base64');
  const bytes = filter;
  return bitsOf(word, 8 * bytes.length).every((bit) => ((bytes[bit >> 3] ?? 0) >> (bit & 7)) & 1);
});
