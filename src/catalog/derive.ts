import { splitClauses } from '../skills/clauses.js';
import { eachLine } from '../skills/outline.js';
import { specificity } from '../text/lexicon.js';
import { termOf } from '../text/terms.js';
import { isUnspaced, normalise, wordsOf } from '../text/words.js';
import { deriveKeywords } from './derive-keywords.js';
import type { Entry } from './schema.js';

/** What the generator reads. It sees one skill at a time, so editing a skill changes no other entry. */
export interface Material {
  name: string;
  description: string;
  body: string;
  /** Category folders and topic words from the frontmatter. */
  topics: string[];
}

const MOST = {
  tags: 4,
  useCases: 4,
  useCaseLength: 120,
  patterns: 2,
  descriptionLength: 4000,
  bodyLength: 5000,
  outlineLines: 20,
};

const USE_WHEN =
  /^.{0,40}?\b(?:use[d]?|apply|invoke|activates?|triggers?|load)\b.{0,30}?\b(?:when(?:ever)?|for|to|if|on|(?=after|before))\b:?\s*|^when(?:ever)?\s+/i;
const THE_USER =
  /^(?:(?:the\s+|a\s+)?(?:users?|you|someone)\s+)?(?:(?:wants?|needs?|asks?|asked|mentions?|says?)\s+(?:to\s+|for\s+|about\s+)?)?/i;

/** Writes the keywords, tags, use cases and patterns that a person might have, the same way every time. */
export function deriveEntry({ name, description, body, topics }: Material): Entry {
  const { wanted } = splitClauses(normalise(description.slice(0, MOST.descriptionLength)));
  const opening = body.slice(0, MOST.bodyLength);
  const cues: string[] = [];
  const headings: string[] = [];
  eachLine(opening, (line, kind) => {
    if (kind === 'cue') cues.push(normalise(line));
    else if (kind === 'heading') headings.push(normalise(line));
  });
  const keywords = deriveKeywords({
    name,
    sentences: wanted,
    outline: [...cues, ...headings].slice(0, MOST.outlineLines),
    body: opening,
  });
  const useCases = deriveUseCases(wanted, cues);
  return {
    keywords,
    tags: deriveTags(name, topics),
    use_cases: useCases,
    intent_patterns: derivePatterns([...wanted.slice(0, 1), ...useCases]),
  };
}

function deriveTags(name: string, topics: string[]): string[] {
  const fromName = wordsOf(name).filter((word) => termOf(word) && word.length > 1 && !isUnspaced(word));
  const tags = topics.length > 0 ? topics.map((topic) => topic.toLowerCase()) : fromName.slice(0, 1);
  return [...new Set(tags)].slice(0, MOST.tags);
}

function deriveUseCases(sentences: string[], cues: string[]): string[] {
  const stated = sentences
    .filter((sentence) => USE_WHEN.test(sentence))
    .flatMap((sentence) => situations(sentence.replace(USE_WHEN, '')));
  const listed = cues.filter((line) => /^[-*+] /.test(line)).map((line) => line.slice(2));
  const cleaned = [...stated, ...listed, ...(stated.length > 0 ? [] : sentences)]
    .slice(0, 2 * MOST.useCases)
    .map((text) =>
      text
        .replace(/[*`"“”]/g, '')
        .replace(/^\s*(?:when\s+)?/i, '')
        .replace(THE_USER, '')
        .replace(/[\s.,:;]+$/, ''),
    )
    .filter((text) => wordsOf(text).some(termOf))
    .map((text) =>
      text.length > MOST.useCaseLength
        ? text.slice(0, MOST.useCaseLength).replace(/\s\S*$|[\ud800-\udbff]$/, '')
        : text,
    );
  return [...new Set(cleaned)].slice(0, MOST.useCases);
}

/** Splits "a, b, or c" into its cases. A single word is no case of its own, so it stays with its neighbour. */
function situations(list: string): string[] {
  const cases: string[] = [];
  for (const part of list.split(/[,;]"?\s+(?![^(]{0,200}\))/)) {
    const last = cases.at(-1);
    if (last !== undefined && !(/\s/.test(last) && /\s/.test(part.replace(/^(?:or|and)\s+/, ''))))
      cases[cases.length - 1] = `${last}, ${part}`;
    else cases.push(part.replace(/^(?:or|and)\s+/, ''));
  }
  return cases;
}

/** A clause that opens with an action and names its objects becomes "that action, then one of those objects". */
function derivePatterns(clauses: string[]): string[] {
  const patterns = new Map<string, string>();
  for (const [position, clause] of clauses.entries()) {
    if (patterns.size === MOST.patterns) break;
    const [action = '', ...rest] = wordsOf(clause).slice(0, 16);
    const objects = rest.filter((word) => /^[a-z]{3,}$/.test(word) && termOf(word) && termOf(word) !== termOf(action));
    const isAction = /^[a-z]{3,}$/.test(action) && termOf(action) && (position === 0 || action.endsWith('ing'));
    if (!isAction || objects.length === 0 || patterns.has(termOf(action))) continue;
    const telling = [...new Set(objects.slice(0, 6))].sort((a, b) => specificity(termOf(b)) - specificity(termOf(a)));
    patterns.set(
      termOf(action),
      String.raw`\b${root(action)}.{0,40}\b(${[...new Set(telling.slice(0, 3).map(root))].join('|')})`,
    );
  }
  return [...patterns.values()];
}

/** The start that a word shares with its inflections. */
function root(word: string): string {
  const term = termOf(word);
  const shared = word.startsWith(term) ? term : term.slice(0, -1);
  return shared.length >= 3 && word.startsWith(shared) ? shared : word;
}
