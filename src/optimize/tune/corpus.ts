import { PLACE, placesOf, postingFor } from '../../routing/store/postings.js';
import type { Store } from '../../routing/store/store.js';
import { hasPhrase } from '../../text/phrases.js';
import { termsOf } from '../../text/terms.js';
import { isUnspaced } from '../../text/words.js';
import type { Observation } from './observe.js';

/** The messages that edits are learnt from, indexed by term and by the skill that they expect. */
export class Corpus {
  private readonly byTerm = new Map<string, Observation[]>();
  private readonly bySkill = new Map<number, Observation[]>();

  constructor(
    readonly store: Store,
    readonly observations: readonly Observation[],
  ) {
    for (const each of observations) {
      for (const term of each.terms.keys()) file(this.byTerm, term, each);
      for (const skill of each.expected) file(this.bySkill, skill, each);
    }
  }

  holding(term: string): readonly Observation[] {
    return this.byTerm.get(term) ?? [];
  }

  expecting(skill: number): readonly Observation[] {
    return this.bySkill.get(skill) ?? [];
  }

  /** Whether one of the built-in quiet messages holds the term. */
  isEveryday(term: string): boolean {
    return this.holding(term).some(({ builtIn }) => builtIn);
  }

  /** Whether the skill's own text has each word of the term in one of these places. */
  stands(term: string, skill: number, places: number = PLACE.name | PLACE.description): boolean {
    return term.split(' ').every((word) => placesOf(postingFor(this.store.postings(word), skill) ?? 0) & places);
  }

  /** A term as one of these messages spells it, if it stands there unbroken and would be read back as the same term. */
  spelling(term: string, among: readonly Observation[]): string | undefined {
    const spellings = among.flatMap(({ terms, text }) => {
      const [first = '', second] = terms.get(term)?.word.split(' ') ?? [];
      // Scripts without spaces are read as overlapping pairs of characters.
      const phrase = second === undefined ? first : first + (isUnspaced(first) ? second.slice(1) : ` ${second}`);
      return hasPhrase(text, phrase) ? [phrase] : [];
    });
    // A number or an identifier belongs to one message, and may be private.
    return spellings.sort((a, b) => a.length - b.length).find((text) => !/\d{3}/.test(text) && reads(text, term));
  }
}

const reads = (text: string, term: string): boolean => termsOf(text).join(' ') === term;

/** In how many of these messages each term stands. A message that is repeated counts once. */
export function termCounts(observations: readonly Observation[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { terms } of distinct(observations)) {
    for (const term of terms.keys()) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return counts;
}

export function distinct(observations: readonly Observation[]): Observation[] {
  return [...new Map(observations.map((each) => [each.text, each])).values()];
}

function file<Key>(lists: Map<Key, Observation[]>, key: Key, observation: Observation): void {
  const list = lists.get(key);
  if (list) list.push(observation);
  else lists.set(key, [observation]);
}
