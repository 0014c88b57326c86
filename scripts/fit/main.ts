/**
 * Fits the word model. It writes the shipped weights, fitted on every collection, and for the benchmark one set per
 * collection, fitted without it. The same data gives the same weights. Usage: npm run fit -- DATA_DIR
 */
import { writeFileSync } from 'node:fs';
import { everydayCollections, publicCollections } from '../../bench/routing/data.js';
import { readPool } from '../../bench/routing/pool.js';
import { samplesOf, without } from './samples.js';
import { train } from './train.js';
import { variantsOf } from './variants.js';

const [data] = process.argv.slice(2);
if (!data) throw new Error('Usage: npm run fit -- DATA_DIR');

const collections = [...publicCollections(data), ...everydayCollections()];
const samples = samplesOf(variantsOf(collections, readPool(data)));
console.log(`${samples.length} samples from ${collections.length} collections`);
const shipped = train(samples);
writeFileSync('src/routing/data/weights.json', `${JSON.stringify(shipped, null, 2)}\n`);

const folds = collections.map((collection) => {
  console.log(`leaving out ${collection.name}`);
  return `${JSON.stringify(collection.name)}: ${JSON.stringify(train(without(collection, samples), shipped))}`;
});
writeFileSync('bench/routing/fitted/left-out-weights.json', `{\n${folds.join(',\n')}\n}\n`);
