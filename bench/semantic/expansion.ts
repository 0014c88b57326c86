import type { CatalogSkill } from '../../src/catalog/types.js';
import { passagesOf } from '../../src/catalog/vectors/passages.js';
import { ROW_BYTES, unpackRow } from '../../src/catalog/vectors/rows.js';
import type { Distilled } from '../../src/catalog/vectors/types.js';
import { dot } from '../../src/models/embedding/vector.js';
import { highest } from '../../src/routing/model/shortlist.js';
import { weightOf } from '../../src/routing/semantic/bag.js';
import shipped from '../../src/routing/semantic/data/words-weights.json';
import type { Sense } from '../../src/routing/semantic/meaning.js';
import type { Store } from '../../src/routing/store/store.js';
import { termOf, termsOf } from '../../src/text/terms.js';

const MOST = { seeds: 12, neighbours: 25 };
/** Brings a related message's closeness to about 1, as the other ways have it. */
const GAIN = 3;

/**
 * The approach that is not shipped: each skill's most telling words bring in their nearest neighbours, weighted by
 * cosine, and a message is matched on those as on any other words.
 */
export function expansionSense({ words, rows }: Distilled, skillsIn: (store: Store) => CatalogSkill[]): Sense {
  const terms = words.map(termOf);
  const vectors = words.map((_, i) => unpackRow(rows.subarray(i * ROW_BYTES, (i + 1) * ROW_BYTES)));
  const positions = new Map(terms.map((term, i) => [term, i]));
  const neighboursOf = remembered((term: string) => {
    const own = vectors[positions.get(term) as number] as Float32Array;
    const cosines = vectors.map((vector) => dot(own, vector));
    return highest(cosines, MOST.neighbours).map((i) => [terms[i] as string, cosines[i] as number] as const);
  });
  const expand = remembered((skill: CatalogSkill) => {
    const counts = new Map<string, number>();
    for (const { text, weight } of passagesOf(skill))
      for (const term of termsOf(text)) if (positions.has(term)) counts.set(term, (counts.get(term) ?? 0) + weight);
    const seeds = [...counts].sort((a, b) => weightOf(...b) - weightOf(...a)).slice(0, MOST.seeds);
    const related = new Map<string, number>();
    for (const [seed] of seeds)
      for (const [term, cosine] of neighboursOf(seed)) related.set(term, Math.max(cosine, related.get(term) ?? 0));
    return related;
  });
  return (_message, query, store) => {
    const weights = query.map(({ term, count, trust }) => trust * weightOf(term, count));
    const total = weights.reduce((a, b) => a + b, 0) || 1;
    const closeness = Float32Array.from(skillsIn(store), (skill) => {
      const related = expand(skill);
      return (
        (GAIN * query.reduce((sum, { term }, i) => sum + (weights[i] as number) * (related.get(term) ?? 0), 0)) / total
      );
    });
    return { closeness, weights: shipped, kinships: () => [], cues: () => [] };
  };
}

function remembered<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}
