import type { Message } from '../../text/message.js';
import type { QueryTerm } from '../evidence/words.js';
import type { Weights } from '../model/word-model.js';
import type { Store } from '../store/store.js';
import { bagOf, weightOf } from './bag.js';
import modelWeights from './data/model-weights.json';
import wordWeights from './data/words-weights.json';

/** How close one message is to each skill in meaning. */
export interface Meaning {
  /** By skill: 0 is as close as an unrelated request usually is, and 1 as close as a related one. */
  closeness: Float32Array;
  /** The confidence model that was fitted with this way of measuring. */
  weights: Weights;
  /** The message's words that bring it closest to a skill. */
  cues(skill: number): string[];
}

/** A way of measuring meaning. It gives nothing where it cannot, and routing then goes by words alone. */
export type Sense = (message: Message, words: QueryTerm[], store: Store) => Meaning | undefined;

/** A message with less than this share of its words in the table is in a language that the model does not know. */
const LEAST_KNOWN = 0.3;
const MOST = { words: 200, cues: 3 };

/** A longer message shares words with its skill anyway, and a sum of many word vectors is too blurred to add to them. */
const MOST_WORDS_FOR_TABLE = 6;

/** Meaning from the word table, for a short message. It needs no model, and reads only the message's rows. */
export const wordSense: Sense = (message, words, store) =>
  words.length <= MOST_WORDS_FOR_TABLE ? tableSense(message, words, store) : undefined;

/** The same, at any length. */
export const tableSense: Sense = (_message, words, { meaning, summary }) => {
  if (!meaning) return undefined;
  const wanted = words
    .filter(({ trust }) => trust > 0)
    .map(({ term, word, count, trust }) => ({ term, word, weight: trust * weightOf(term, count) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST.words);
  const known = wanted.flatMap((each) => {
    const row = meaning.row(each.term);
    return row ? { ...each, row } : [];
  });
  if (known.length <= LEAST_KNOWN * wanted.length) return undefined;
  const gauge = meaning.gauge('words');
  const bag = bagOf(known);
  const closeness = new Float32Array(summary.skills);
  for (let skill = 0; skill < closeness.length; skill++) closeness[skill] = gauge(bag, skill) ?? 0;
  return {
    closeness,
    weights: wordWeights,
    cues(skill) {
      const pulls = known.map(({ word, row, weight }) => ({ word, pull: weight * (gauge(row, skill) ?? 0) }));
      const strongest = pulls.sort((a, b) => b.pull - a.pull).slice(0, MOST.cues);
      return strongest.filter(({ pull }, i) => i === 0 || pull > (pulls[0]?.pull ?? 0) / 3).map(({ word }) => word);
    },
  };
};

/** Meaning from the full model, given its vector for the message. The word table stands in for a skill that has none. */
export function modelSense(vectorOf: (message: Message) => Float32Array): Sense {
  return (message, words, store) => {
    const rough = tableSense(message, words, store);
    if (!rough || !store.meaning) return undefined;
    const gauge = store.meaning.gauge('model');
    const vector = vectorOf(message);
    const closeness = rough.closeness.map((byWords, skill) => gauge(vector, skill) ?? byWords);
    return { ...rough, closeness, weights: modelWeights };
  };
}
