// Scores the pool, and prints a seeded sample of each rule's findings to be read.
// Usage: tsx bench/quality/findings.ts DATA_DIR [PER_RULE] [SEED]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { seededRandom, shuffled } from '../../src/base/random.js';
import { scoreFolder } from '../../src/quality/index.js';
import { RULES } from '../../src/quality/rules/index.js';
import { readPool } from '../routing/pool.js';
import { writePool } from './pool.js';

const [dataFolder, perRule = '10', seed = '1'] = process.argv.slice(2);
if (!dataFolder) throw new Error('Usage: tsx bench/quality/findings.ts DATA_DIR [PER_RULE] [SEED]');

const pool = readPool(dataFolder);
const texts = new Map(pool.map(({ name, text }) => [name, text]));
const folder = mkdtempSync(join(tmpdir(), 'quality-pool-'));
writePool(pool, folder);
const { reports } = scoreFolder(folder);
rmSync(folder, { recursive: true });

for (const { id } of RULES) {
  const random = seededRandom(Number(seed));
  const skills = reports.filter(({ findings }) => findings.some(({ rule }) => rule === id));
  if (skills.length > 0) console.log(`\n## ${id}: ${skills.length} skills`);
  for (const { path, findings } of shuffled(skills, random).slice(0, Number(perRule))) {
    const [finding] = shuffled(
      findings.filter(({ rule }) => rule === id),
      random,
    );
    const name = basename(dirname(path));
    const source = texts.get(name)?.split('\n')[(finding?.line ?? 1) - 1] ?? '';
    console.log(`${name}:${finding?.line} ${finding?.message} >> ${source.trim().slice(0, 140)}`);
  }
}
const structural = reports.map((report) => report.structural).sort((a, b) => a - b);
const at = (share: number) => structural[Math.floor(share * structural.length)];
console.log(`\nStructural scores of ${reports.length}: 10th percentile ${at(0.1)}, median ${at(0.5)}, 90th ${at(0.9)}`);
