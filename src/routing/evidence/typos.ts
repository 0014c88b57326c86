import jaroWinkler from 'natural/lib/natural/distance/jaro-winkler_distance.js';
import type { Store } from '../store/store.js';

export const SHORTEST_TYPO = 5;
const LEAST_SIMILARITY = 0.93;

/** The word of some skill's name or description that this one is a slip of the fingers away from. */
export function correction(word: string, store: Store): string | undefined {
  if (word.length < SHORTEST_TYPO || !/^[a-z]+$/.test(word)) return undefined;
  let best = { word: undefined as string | undefined, similarity: LEAST_SIMILARITY };
  for (const length of [word.length, word.length + 1, word.length - 1]) {
    for (const candidate of store.spellings(word[0] as string, length)) {
      const similarity = oneSlipApart(word, candidate) ? jaroWinkler(word, candidate) : 0;
      if (similarity > best.similarity) best = { word: candidate, similarity };
    }
  }
  return best.word;
}

/** Whether the two differ in one short stretch only. It is cheap, and spares most words the distance. */
function oneSlipApart(a: string, b: string): boolean {
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  while (start < shorter && a[start] === b[start]) start++;
  let end = 0;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  const differing = Math.max(a.length, b.length) - start - end;
  return (
    differing <= 1 ||
    (differing === 2 && a.length === b.length && a[start] === b[start + 1] && a[start + 1] === b[start])
  );
}
