/**
 * Fits the word model. It writes the shipped weights, fitted on every collection, and for the benchmark one set per
 * collection, fitted without it. The same data gives the same weights. Usage: npm run fit -- DATA_DIR
 */
import { writeFileSync } from 'node:fs';
import { everydayCollections, publicCollections } from '../../bench/routing/data.js';
import { readPool } from '../../bench/routing/pool.js';
import { samplesOf } from './samples.js';
import { train } from './train.js';
import { variantsOf } from './variants.js';

const [data] = process.argv.slice(2);
if (!data) throw new Error('Usage: npm run fit -- DATA_DIR');

const collections = [...publicCollections(data), ...everydayCollections()];
const samples = samplesOf(variantsOf(collections, readPool(data)));
console.log(`${samples.length} samples from ${collections.length} collections`);
writeFileSync('src/routing/data/weights.json', `${JSON.stringify(train(samples), null, 2)}\n`);

const folds = collections.map(({ name, cases }) => {
  console.log(`leaving out ${name}`);
  // Its messages also serve as other collections' requests from another field.
  const own = new Set(cases.map(({ message }) => message));
  const rest = samples.filter(({ collection, message }) => collection !== name && !own.has(message));
  return `${JSON.stringify(name)}: ${JSON.stringify(train(rest))}`;
});
writeFileSync('bench/routing/fitted/left-out-weights.json', `{\n${folds.join(',\n')}\n}\n`);
