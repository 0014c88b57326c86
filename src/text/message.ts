import { isSlashCommand, withoutHostText } from './host-text.js';
import { type Part, partsOf, type Role } from './parts.js';
import { termOf } from './terms.js';
import { eachWord, normalise } from './words.js';

/** A distinct term of a message, or a pair of neighbouring terms. */
export interface MessageTerm {
  term: string;
  /** As the user typed it, in lower case. */
  word: string;
  /** The strongest role in which it occurs. */
  role: Role;
  count: number;
  /** Typed as names are: with a capital inside a sentence, or as a file's extension. */
  marked: boolean;
}

export interface Message {
  /** What the user wrote. Empty for a slash command or a host's notification. */
  text: string;
  parts: Part[];
  terms: MessageTerm[];
  pairs: MessageTerm[];
}

/** A request stands at one end of a long message or the other, so this many characters of each end are read. */
const END_LENGTH = 16_000;
const STRENGTH: Role[] = ['request', 'background', 'quoted', 'pasted', 'refused'];

export function readMessage(raw: string): Message {
  const own = withoutHostText(raw);
  const text = isSlashCommand(own) ? '' : normalise(bothEnds(own));
  const parts = partsOf(text);
  const terms = new Map<string, MessageTerm>();
  const pairs = new Map<string, MessageTerm>();
  for (const { text: part, role } of parts) {
    let previous: { term: string; word: string } | undefined;
    eachWord(part, (word, start, end) => {
      const term = termOf(word);
      if (!term) return;
      const typed = part.slice(start, end);
      const opensSentence = /(?:^|[.!?:]\s)\s*$/.test(part.slice(Math.max(0, start - 3), start));
      const marked = part[start - 1] === '.' || /[A-Z]/.test(opensSentence ? typed.slice(1) : typed);
      count(terms, { term, word, role, count: 1, marked });
      if (previous)
        count(pairs, { term: `${previous.term} ${term}`, word: `${previous.word} ${word}`, role, count: 1, marked });
      previous = { term, word };
    });
  }
  return { text, parts, terms: [...terms.values()], pairs: [...pairs.values()] };
}

function count(terms: Map<string, MessageTerm>, next: MessageTerm): void {
  const seen = terms.get(next.term);
  if (!seen) {
    terms.set(next.term, next);
    return;
  }
  seen.count++;
  seen.marked ||= next.marked;
  if (STRENGTH.indexOf(next.role) < STRENGTH.indexOf(seen.role)) seen.role = next.role;
}

/** Drops the middle of a very long text. A code fence that opens or closes there is kept. */
export function bothEnds(text: string): string {
  if (text.length <= 2 * END_LENGTH) return text;
  let fences = 0;
  for (
    let at = text.indexOf('\n```', END_LENGTH);
    at >= 0 && at < text.length - END_LENGTH;
    at = text.indexOf('\n```', at + 1)
  )
    fences++;
  return [text.slice(0, END_LENGTH), ...(fences % 2 ? ['```'] : []), text.slice(-END_LENGTH)].join('\n');
}
