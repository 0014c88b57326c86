import { factsOf } from '../../text/lexicon.js';
import { termOf } from '../../text/terms.js';
import { wordsOf } from '../../text/words.js';
import type { Document } from '../reading/document.js';
import { Repeats } from '../reading/repeats.js';
import { contentOf, quote, sharedCount, termsIn, termsOf, unionOf } from '../reading/words.js';
import { cannotFail, faultOf, kindOf, literalOf } from './assertions.js';
import type { Assertion, Case, Suite, Trigger } from './read.js';

export type Rejection = 'invalid' | 'vacuous' | 'unrelated' | 'duplicate' | 'copied';

/** A suite without the entries that prove nothing. */
export interface VettedSuite {
  written: Suite;
  triggers: Trigger[];
  /** Wanted prompts that only repeat the description. They count as missed, or pasting one there would mend a miss. */
  copied: Trigger[];
  cases: Case[];
  edges: Case[];
  rejected: { why: Rejection; line: number; message: string }[];
}

/** Words and figures, but not the numbering that tells "test 1" from "test 2". */
function gist(text: string): Set<string> {
  return contentOf(wordsOf(text.replace(/\d+\W*$/, '')));
}

/** The prompt brings code or data. A right reply is then about that, in words that the skill need not hold. */
function holdsMaterial(prompt: string): boolean {
  return (prompt.match(/[(){}[\]=<>;|@\n]/g)?.length ?? 0) >= 4;
}

function isEverydayTechnical(text: string): boolean {
  return wordsOf(text).some((word) => factsOf(termOf(word)).rarity <= 0.5);
}

export function vetSuite(written: Suite, document: Document): VettedSuite {
  const rejected: VettedSuite['rejected'] = written.faults.map((fault) => ({ why: 'invalid', ...fault }));
  const reject = (why: Rejection, line: number, message: string): false => {
    rejected.push({ why, line, message });
    return false;
  };
  const shared = (text: string): number => sharedCount(termsIn(text), document.vocabulary);
  const unique = <T extends { line: number }>(entries: T[], textOf: (entry: T) => string): T[] => {
    const repeats = new Repeats<T>(0.75);
    return entries.filter((entry) => {
      const earlier = repeats.earlier(gist(textOf(entry)), entry);
      return !earlier || reject('duplicate', entry.line, `This entry nearly repeats the one on line ${earlier.line}.`);
    });
  };

  const isCopy = copyDetector(document);
  const triggers = [true, false].flatMap((wanted) =>
    unique(
      written.triggers.filter((trigger) => trigger.wanted === wanted),
      ({ prompt }) => prompt,
    ),
  );
  const copied = new Set(triggers.filter(({ prompt, wanted }) => wanted && isCopy(prompt)));
  for (const { line, prompt } of copied) reject('copied', line, `${quote(prompt)} only repeats the skill's own words.`);

  const seen = new Set<string>();
  /** The assertions of a case that can fail and bear on it. */
  const soundAssertions = ({ prompt, expected, assertions }: Case): Assertion[] => {
    const own = termsIn(`${prompt} ${expected}`);
    return assertions.filter((assertion) => {
      const { line, value, description } = assertion;
      const fault = faultOf(assertion);
      if (fault) return reject('invalid', line, `This assertion cannot be run. ${fault}`);
      if (cannotFail(assertion, prompt)) return reject('vacuous', line, `Nearly any reply passes ${quote(value)}.`);
      const key = `${kindOf(assertion)} ${value.toLowerCase()}`;
      if (seen.has(key)) return reject('duplicate', line, `${quote(value)} is asserted already.`);
      const terms = termsIn(`${literalOf(assertion)} ${description}`);
      // A figure or a piece of syntax is an answer to the prompt, though it shares no word with it.
      const exact = kindOf(assertion) !== 'excludes' && !/\p{L}{3}/u.test(literalOf(assertion));
      const answers = exact || (holdsMaterial(prompt) && isEverydayTechnical(literalOf(assertion)));
      if (!answers && sharedCount(terms, document.vocabulary) + sharedCount(terms, own) === 0) {
        return reject('unrelated', line, `Nothing ties ${quote(value)} to the skill or to its prompt.`);
      }
      seen.add(key);
      return true;
    });
  };
  const textOf = ({ prompt, description, expected, assertions }: Case): string =>
    [prompt, description, expected, ...assertions.map((one) => `${literalOf(one)} ${one.description}`)].join(' ');
  const onSubject = (entry: Case): boolean =>
    shared(textOf(entry)) >= (holdsMaterial(entry.prompt) ? 1 : 2) ||
    reject('unrelated', entry.line, `${quote(entry.prompt)} has nothing to do with the skill.`);

  const cases = unique(written.cases, ({ prompt }) => prompt)
    .filter(
      ({ prompt, line }) =>
        !isCopy(prompt) || reject('copied', line, `${quote(prompt)} only repeats the skill's own words.`),
    )
    .map((entry) => ({ ...entry, assertions: soundAssertions(entry) }))
    .filter(
      (entry) =>
        entry.assertions.some((one) => kindOf(one) === 'contains' || kindOf(one) === 'pattern') ||
        reject(
          'vacuous',
          entry.line,
          'No sound assertion here says what the reply must hold, so an empty reply passes.',
        ),
    )
    .filter(onSubject);
  seen.clear();
  const edges = unique(written.edges, ({ prompt, expected }) => `${expected} ${prompt}`)
    .map((entry) => ({ ...entry, assertions: soundAssertions(entry) }))
    .filter(
      (entry) =>
        entry.assertions.length > 0 ||
        termsIn(entry.expected).size >= 2 ||
        reject('vacuous', entry.line, 'Neither an assertion nor the expected behaviour says anything definite.'),
    )
    .filter(onSubject);
  return { written, triggers: triggers.filter((one) => !copied.has(one)), copied: [...copied], cases, edges, rejected };
}

/** Tells a prompt that was made from the skill's own text: a stretch of it, its bare name, or its keywords in a row. */
function copyDetector({ name, summary, statements }: Document): (prompt: string) => boolean {
  const STRETCH = 5;
  const stretchesOf = (words: string[]): string[] =>
    words.slice(STRETCH - 1).map((_, index) => words.slice(index, index + STRETCH).join(' '));
  const described = summary.flatMap(({ words }) => words);
  const description = ` ${described.join(' ')} `;
  const stretches = new Set(stretchesOf(described));
  const whole = new Set([...summary, ...statements].map(({ words }) => words.join(' ')));
  const nameTerms = termsIn(name);
  const keywords = unionOf([nameTerms, contentOf(described)]);
  return (prompt) => {
    const words = wordsOf(prompt);
    const own = stretchesOf(words);
    if (own.length > 0 && (sharedCount(own, stretches) >= 0.6 * own.length || whole.has(words.join(' ')))) return true;
    if (words.length >= 3 && description.includes(` ${words.join(' ')} `)) return true;
    const terms = termsOf(words);
    const content = contentOf(words);
    const bare = content.size === words.length && prompt.split(' ').length === words.length;
    if (bare && words.length !== 2 && sharedCount(content, keywords) === content.size) return true;
    return prompt.toLowerCase().includes(name.toLowerCase()) && sharedCount(terms, nameTerms) === terms.size;
  };
}
