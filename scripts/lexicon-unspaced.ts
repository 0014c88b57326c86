/**
 * Writes src/text/data/unspaced.json, the common words of Chinese, Japanese and Korean. TOKENIZER is the tokenizer.json of
 * xlm-roberta-base, which gives each piece's probability. Usage: npx tsx scripts/lexicon-unspaced.ts TOKENIZER
 */
import { readFileSync } from 'node:fs';
import { scriptOf, wordsOf } from '../src/text/words.js';
import { commonnessIn, writeTable } from './lexicon-table.js';

/** Too few public skills are in these languages to count over, so a word is taken to be like an English one as common. */
const LIKE_ENGLISH = { rarest: 0.5, commonest: 0.1, focus: 0.6 };
const WRITINGS = [['han', 'katakana'], ['hangul']];

const [tokenizer] = process.argv.slice(2);
if (!tokenizer) throw new Error('Usage: npx tsx scripts/lexicon-unspaced.ts TOKENIZER');

const vocabulary: [piece: string, logProbability: number][] = JSON.parse(readFileSync(tokenizer, 'utf8')).model.vocab;
const pieces = vocabulary.sort((a, b) => b[1] - a[1]).map(([piece]) => [...new Set(wordsOf(piece))]);
const lists = WRITINGS.map((scripts) =>
  pieces
    .map((words) => words.filter((word) => word.length > 1 && scripts.includes(scriptOf(word.charCodeAt(0)))))
    .filter((words) => words.length > 0),
);
const { rarest, commonest, focus } = LIKE_ENGLISH;
writeTable(
  'unspaced',
  [...commonnessIn(...lists)].map(([term, commonness]) => [
    term,
    { rarity: rarest + (commonest - rarest) * commonness, focus, commonness },
  ]),
);
