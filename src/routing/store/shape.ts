import { factsOf } from '../../text/lexicon.js';
import { termsOf } from '../../text/terms.js';
import type { FieldLengths, FieldTexts } from './fields.js';

/** Terms, each with its share of the whole. The shares add up to 1. */
export type Shares = [term: string, share: number][];

/** What postings cannot tell about a skill: how its words group, and how much text it has. */
export interface Shape {
  name: Shares;
  /** The description's clauses of two terms or more. */
  clauses: Shares[];
  descriptionLength: number;
  bodyLength: number;
}

const MOST_CLAUSES = 60;

export function shaper(skills: { name: string }[]): (texts: FieldTexts, lengths: FieldLengths) => Shape {
  const names = new Map<string, number>();
  for (const { name } of skills) for (const term of new Set(termsOf(name))) names.set(term, (names.get(term) ?? 0) + 1);
  // A prefix that many names share says little about any one of them.
  const distinctiveness = (term: string): number => Math.log(1 + (skills.length + 1) / (names.get(term) ?? 1));
  return (texts, lengths) => ({
    name: sharesOf(texts.name.join(' '), distinctiveness),
    clauses: clausesOf([...texts.summary, ...texts.description]),
    descriptionLength: lengths.summary + lengths.description,
    bodyLength: lengths.lead + lengths.prose + lengths.code,
  });
}

function clausesOf(sentences: string[]): Shares[] {
  return sentences
    .flatMap((sentence) => sentence.split(/[,;、]/))
    .slice(0, MOST_CLAUSES)
    .map((clause) => sharesOf(clause, (term) => 0.2 + factsOf(term).rarity))
    .filter(({ length }) => length > 1);
}

function sharesOf(text: string, weigh: (term: string) => number): Shares {
  const weights = [...new Set(termsOf(text))].map((term) => [term, weigh(term)] as const);
  const total = weights.reduce((sum, [, weight]) => sum + weight, 0);
  return weights.map(([term, weight]) => [term, Number((weight / total).toFixed(2))]);
}
