/**
 * Counts words over a pool of public skills, and writes src/text/data/lexicon.json. WORD_LIST has an English word on each
 * line, commonest first, as the vocab.txt of bert-base-uncased does. Usage: npm run lexicon -- DATA_DIR WORD_LIST
 */
import { readFileSync, writeFileSync } from 'node:fs';
import { readPool } from '../bench/routing/pool.js';
import { compareText } from '../src/base/records.js';
import { parseSkill } from '../src/skills/parse.js';
import { LEVELS, RAREST } from '../src/text/lexicon.js';
import { termOf, termsOf } from '../src/text/terms.js';

const LEAST_SKILLS = 3;
/** Focus is shrunk towards this share, as if seen in this many further skills, so that a rare word's is not noise. */
const PRIOR = { share: 0.08, skills: 6 };

/** The places in the word list at which a word's commonness is 1 and 0. Between them it follows Zipf's law. */
const RANK = { commonest: 100, rarest: 40_000 };

const [data, wordList] = process.argv.slice(2);
if (!data || !wordList) throw new Error('Usage: npm run lexicon -- DATA_DIR WORD_LIST');

const frequencies = new Map<string, number>();
for (const [rank, word] of (readFileSync(wordList, 'utf8').match(/^[a-z]{2,}$/gm) ?? []).entries())
  frequencies.set(termOf(word), (frequencies.get(termOf(word)) ?? 0) + 1 / (rank + RANK.commonest));
const commonness = (term: string): number =>
  Math.log(Math.max(1, (frequencies.get(term) ?? 0) * RANK.rarest)) / Math.log(RANK.rarest / RANK.commonest);

const pool = readPool(data);
const counts = new Map<string, { skills: number; about: number }>();
for (const { name, text } of pool) {
  const skill = parseSkill(text, name, () => {});
  const named = new Set(termsOf(skill.name));
  const described = new Set(termsOf(skill.description));
  const uses = new Map<string, number>([...named, ...described].map((term) => [term, 0]));
  for (const term of termsOf(skill.body)) uses.set(term, (uses.get(term) ?? 0) + 1);
  for (const [term, times] of uses) {
    const count = counts.get(term) ?? { skills: 0, about: 0 };
    count.skills++;
    // A skill is about a word to the degree that it is named for it, is described by it, and keeps returning to it.
    count.about +=
      0.4 * Number(named.has(term)) + 0.3 * Number(described.has(term)) + 0.3 * Math.min(1, Math.max(0, times - 1) / 7);
    counts.set(term, count);
  }
}

const letter = (share: number): string => String.fromCharCode(65 + Math.round(Math.min(1, share) * (LEVELS - 1)));
const rows = [...counts]
  .filter(([term, { skills }]) => skills >= LEAST_SKILLS && /^[.a-z][a-z\d+#]*$|^\d{3}$/.test(term))
  .sort(([a], [b]) => compareText(a, b))
  .map(([term, { skills, about }]) => {
    const rarity = Math.log(skills / pool.length) / Math.log(RAREST);
    const focus = (about + PRIOR.share * PRIOR.skills) / (skills + PRIOR.skills);
    return term + letter(rarity) + letter(Math.sqrt(focus / 0.3)) + letter(commonness(term));
  });
writeFileSync('src/text/data/lexicon.json', `${JSON.stringify({ rows: ` ${rows.join(' ')} ` })}\n`);
console.log(`${rows.length} terms from ${pool.length} skills`);
