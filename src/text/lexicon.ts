import { remembering } from '../base/remember.js';
import table from './data/lexicon.json';
import unspaced from './data/unspaced.json';
import { isUnspaced } from './words.js';

/** What public skills at large say about a term. Each figure runs from 0 to 1. */
export interface TermFacts {
  /** How few skills use it at all. */
  rarity: number;
  /** How much the skills that use it are about it: high for "terraform", low for "everywhere". */
  focus: number;
  /** How common it is in its language at large: high for "card", 0 for "terraform" and for a term that is not listed. */
  commonness: number;
  /** Whether the table has it. A word that it lacks may be a typo. */
  listed: boolean;
}

/** The table holds each figure as one of this many letters, from A. */
export const LEVELS = 26;
const FIGURES = 3;

/** The share of skills that use a term of rarity 1. Rarity is the logarithm of a term's share, to this base. */
export const RAREST = 1 / 1500;

const UNLISTED: TermFacts = { rarity: 1, focus: 0.5, commonness: 0, listed: false };
/** Pairs of characters overlap and cross word ends, so each counts for less than a word. */
const PAIR: TermFacts = { rarity: 0.5, focus: 0.4, commonness: 0, listed: true };
const CHARACTER: TermFacts = { rarity: 0.2, focus: 0.1, commonness: 1, listed: true };

export const factsOf = remembering(lookUp);

function lookUp(term: string): TermFacts {
  if (!isUnspaced(term)) return rowIn(table.rows, term) ?? UNLISTED;
  if (term.length === 1) return CHARACTER;
  return rowIn(unspaced.rows, term) ?? (term.length === 2 ? PAIR : UNLISTED);
}

/** Whether a term of a script without spaces is known to be a word. Any other pair may lie across two. */
export function isUnspacedWord(term: string): boolean {
  return isUnspaced(term) && factsOf(term).commonness > 0;
}

/** The rows are sorted, so a lookup bisects the string and start-up builds nothing. */
function rowIn(rows: string, term: string): TermFacts | undefined {
  let low = 0;
  let high = rows.length - 1;
  while (low < high) {
    const start = rows.lastIndexOf(' ', (low + high) >> 1) + 1;
    const end = rows.indexOf(' ', start);
    const at = end - FIGURES;
    const row = rows.slice(start, at);
    if (row === term)
      return { rarity: level(rows, at), focus: level(rows, at + 1), commonness: level(rows, at + 2), listed: true };
    if (row < term) low = end;
    else high = start - 1;
  }
  return undefined;
}

function level(rows: string, at: number): number {
  return (rows.charCodeAt(at) - 65) / (LEVELS - 1);
}

export function listedTerms(): string[] {
  return table.rows
    .trim()
    .split(' ')
    .map((row) => row.slice(0, -FIGURES));
}

/** How much finding this term says about the subject of a text, from 0 to 1. */
export function specificity(term: string): number {
  const { rarity, focus } = factsOf(term);
  return Math.sqrt(rarity) * focus;
}
