import type { Fence, Section } from './markdown.js';
import type { Statement } from './statements.js';
import { sharedCount } from './words.js';

/** How many of the first full statements are taken to be on the subject, which the summary may put in another language. */
const OPENERS = 6;
/** Through how many statements a tie may run. */
const HOPS = 3;

/**
 * A statement is on the subject when it holds code or a term of the summary, or shares a term with one that is.
 * So advice that would fit any file is left out without having to be recognised.
 */
export function onSubject(
  statements: readonly Statement[],
  anchors: ReadonlySet<string>,
): { tied: Set<Statement>; terms: Set<string> } {
  const prose = statements.filter(({ kind, padding, terms }) => kind !== 'heading' && !padding && terms.size > 0);
  const openers = prose.filter(({ terms }) => terms.size >= 3).slice(0, OPENERS);
  const tied = new Set([
    ...openers,
    ...prose.filter(({ terms, code }) => code.length > 0 || sharedCount(terms, anchors) > 0),
  ]);
  const terms = new Set(anchors);
  let fresh = [...tied];
  for (let hop = 0; hop <= HOPS; hop++) {
    for (const statement of fresh) for (const term of statement.terms) terms.add(term);
    fresh =
      hop === HOPS
        ? []
        : prose.filter((one) => !tied.has(one) && one.terms.size >= 2 && sharedCount(one.terms, terms) > 0);
    for (const statement of fresh) tied.add(statement);
  }
  return { tied, terms };
}

/** A short line that introduces what follows, as "Expected output:" does. */
export function isLeadIn({ text, words }: Statement): boolean {
  return words.length <= 6 && /[:：]$/.test(text);
}

/** The tied statements in order, with the headings and lead-ins that stand over something on the subject. */
export function withTitles(
  statements: readonly Statement[],
  tied: ReadonlySet<Statement>,
  fences: readonly Fence[],
  sections: readonly Section[],
): Statement[] {
  const filled = new Set([...tied, ...fences].map(({ section }) => section));
  // From the end, the level of the nearest filled section tells whether this one holds it.
  let nearest = 0;
  for (let index = sections.length - 1; index > 0; index--) {
    const level = sections[index]?.level ?? 0;
    if (nearest > level) filled.add(index);
    if (filled.has(index)) nearest = level;
  }
  const fenceLines = new Set(fences.map(({ line }) => line));
  return statements.filter((one, index) => {
    if (one.padding || tied.has(one)) return !one.padding;
    if (one.kind === 'heading') return filled.has(one.section);
    const next = statements[index + 1];
    return (
      isLeadIn(one) && (fenceLines.has(one.line + 1) || fenceLines.has(one.line + 2) || (!!next && tied.has(next)))
    );
  });
}
