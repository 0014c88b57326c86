import { ROW_WIDTH } from '../../catalog/vectors/rows.js';
import { addScaled, unit } from '../../models/embedding/vector.js';
import { factsOf } from '../../text/lexicon.js';

/** A word's vector, and what it counts for in its text. */
export interface Weighted {
  row: Float32Array;
  weight: number;
}

/** Rare words that name a subject count most, and a repeat for less than the first mention. */
export function weightOf(term: string, count: number): number {
  const { rarity, focus } = factsOf(term);
  return ((0.1 + rarity) * (0.1 + focus)) ** 0.75 * Math.sqrt(count);
}

/** A text's vector, from those of its words. */
export function bagOf(words: readonly Weighted[]): Float32Array {
  const sum = new Float32Array(ROW_WIDTH);
  for (const { row, weight } of words) addScaled(sum, row, weight);
  return unit(sum);
}
