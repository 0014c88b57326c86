/**
 * Fits the confidence model with meaning, once for each way of measuring it: the shipped weights on every collection,
 * and for the benchmark a set per collection without it. Run it after `npm run fit`, whose weights these
 * build on. Usage: npx tsx scripts/fit/semantic.ts DATA_DIR [words] [model] [expansion]
 */
import { writeFileSync } from 'node:fs';
import { type Collection, everydayCollections, publicCollections } from '../../bench/routing/data.js';
import { readPool } from '../../bench/routing/pool.js';
import { weightsWithout } from '../../bench/routing/systems.js';
import { approachesFor } from '../../bench/semantic/approaches.js';
import { openEmbeddings } from '../../bench/semantic/embeddings.js';
import { paraphraseCollections } from '../../bench/semantic/paraphrases.js';
import lexical from '../../src/routing/data/weights.json';
import type { Weights } from '../../src/routing/model/word-model.js';
import type { Store } from '../../src/routing/store/store.js';
import { samplesOf, without } from './samples.js';
import { asCautiousAs, trapsOf } from './semantic-bias.js';
import { trainBesideWords } from './semantic-train.js';
import { train } from './train.js';
import { type Variant, variantsOf } from './variants.js';

/** Embedding all of the pool would take longer than everything else here. */
const CROWD = 600;

const write = (path: string, json: string): void => writeFileSync(path, `${json}\n`);

const [data, ...chosen] = process.argv.slice(2);
if (!data) throw new Error('Usage: npx tsx scripts/fit/semantic.ts DATA_DIR');

const paraphrases = paraphraseCollections();
const everyday = everydayCollections().map((each, i) => ({
  ...each,
  cases: [...each.cases, ...(paraphrases[i]?.cases ?? [])],
}));
const collections = [...publicCollections(data), ...everyday];
const { senses, compile } = await approachesFor(collections, await openEmbeddings());
const variants = variantsOf(collections, readPool(data).slice(0, CROWD));
const stores = new Map<Variant, Store>();
for (const variant of variants)
  stores.set(variant, await compile({ ...variant.collection.catalog, skills: variant.skills }));
const storeFor = (variant: Variant): Store => stores.get(variant) as Store;

for (const [approach, sense] of Object.entries(senses)) {
  if (chosen.length > 0 && !chosen.includes(approach)) continue;
  const samples = samplesOf(variants, storeFor, sense).filter(({ list }) => list.meaning);
  console.log(`${approach}: ${samples.length} samples`);
  const traps = variants
    .filter(({ kind, collection }) => approach === 'model' && kind === 'whole' && collection.group === 'public')
    .flatMap((variant) => trapsOf(variant.collection, storeFor(variant), sense));
  const fit = (leftOut?: Collection): Partial<Weights> => {
    const byWords = (leftOut && weightsWithout(leftOut)) ?? lexical;
    const kept = leftOut ? without(leftOut, samples) : samples;
    if (approach !== 'model') return trainBesideWords(kept, byWords);
    return asCautiousAs(byWords, train(kept, byWords), leftOut ? without(leftOut, traps) : traps);
  };
  if (approach !== 'expansion')
    write(`src/routing/semantic/data/${approach}-weights.json`, JSON.stringify(fit(), null, 2));
  const folds = collections.map((collection) => {
    console.log(`leaving out ${collection.name}`);
    return `${JSON.stringify(collection.name)}: ${JSON.stringify(fit(collection))}`;
  });
  write(`bench/semantic/fitted/${approach}.json`, `{\n${folds.join(',\n')}\n}`);
}
