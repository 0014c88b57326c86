import { factsOf } from '../../text/lexicon.js';
import type { Message, MessageTerm } from '../../text/message.js';
import type { Role } from '../../text/parts.js';
import { termOf } from '../../text/terms.js';
import { placesOf, postingFor, skillOf, strengthOf } from '../store/postings.js';
import type { Store } from '../store/store.js';
import { correction } from './typos.js';

/** A term of the message, ready to be matched. */
export interface QueryTerm extends MessageTerm {
  isPair: boolean;
  /** What a match of full strength adds to a skill's relevance. */
  weight: number;
  postings: Uint32Array;
  /** The word that a typo was read as. */
  corrected?: string;
}

export interface Hit {
  term: QueryTerm;
  places: number;
  strength: number;
}

const BY_ROLE: Record<Role, number> = { request: 1, background: 0.4, quoted: 0.4, pasted: 0.2, refused: 0 };
const MOST_CORRECTIONS = 8;

export function queryOf(message: Message, store: Store): QueryTerm[] {
  let corrections = 0;
  const singles = message.terms.map((term): QueryTerm => {
    const postings = store.postings(term.term);
    const suspect = postings.length === 0 && term.role === 'request' && !factsOf(term.term).listed;
    const corrected = suspect && corrections++ < MOST_CORRECTIONS ? correction(term.word, store) : undefined;
    const meant = corrected
      ? { term: termOf(corrected), postings: store.postings(termOf(corrected)), corrected }
      : { postings };
    const query = { ...term, ...meant, isPair: false, weight: 0 };
    const local =
      Math.log(1 + (store.summary.skills + 1) / (query.postings.length + 0.5)) / Math.log(2 * store.summary.skills + 3);
    query.weight = BY_ROLE[term.role] * (0.2 + factsOf(query.term).rarity) * local;
    return query;
  });
  const pairs = message.pairs.map((pair) => ({
    ...pair,
    isPair: true,
    weight: 0.1 * BY_ROLE[pair.role],
    postings: store.postings(pair.term),
  }));
  return [...singles, ...pairs];
}

/** Every skill's BM25F score. */
export function relevances(query: QueryTerm[], skills: number): Float64Array {
  const scores = new Float64Array(skills);
  for (const { postings, weight } of query) {
    for (let i = 0; weight > 0 && i < postings.length; i++) {
      const posting = postings[i] as number;
      (scores[skillOf(posting)] as number) += weight * strengthOf(posting);
    }
  }
  return scores;
}

export function hitsOf(query: QueryTerm[], skill: number): Hit[] {
  const hits: Hit[] = [];
  for (const term of query) {
    const posting = postingFor(term.postings, skill);
    if (posting !== undefined) hits.push({ term, places: placesOf(posting), strength: strengthOf(posting) });
  }
  return hits;
}
