import type { Message } from '../text/message.js';
import { type Hit, hitsOf, queryOf, relevances } from './evidence/words.js';
import type { Store } from './store/store.js';

const SHORTLIST = 10;

/** How well the words of one message fit each skill. */
export class WordModel {
  /** The confidence of the most relevant skills. */
  readonly shortlist = new Map<number, number>();
  private readonly query;
  private readonly scores;
  /** No skill outside the shortlist has a higher confidence. */
  readonly floor: number;
  private readonly last: number;

  constructor(message: Message, store: Store) {
    this.query = queryOf(message, store);
    this.scores = relevances(this.query, store.summary.skills);
    const top = [...this.scores.keys()]
      .filter((skill) => this.scores[skill])
      .sort((a, b) => this.relevance(b) - this.relevance(a))
      .slice(0, SHORTLIST);
    const best = this.relevance(top[0] ?? 0);
    for (const skill of top) this.shortlist.set(skill, (this.relevance(skill) / best) ** 2 * (1 - Math.exp(-best * 10)));
    this.floor = Math.min(1, ...this.shortlist.values());
    this.last = this.relevance(top.at(-1) ?? 0);
  }

  relevance(skill: number): number {
    return this.scores[skill] ?? 0;
  }

  confidence(skill: number): number {
    return this.shortlist.get(skill) ?? (this.relevance(skill) && (this.floor * this.relevance(skill)) / this.last);
  }

  hits(skill: number): Hit[] {
    return hitsOf(this.query, skill);
  }
}
