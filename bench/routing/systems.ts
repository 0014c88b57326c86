import { join } from 'node:path';
import { generateIndex } from '../../src/catalog/generate.js';
import { type Catalog, loadCatalog } from '../../src/catalog/load.js';
import { type Answerer, answererOf } from '../../src/routing/eval/evaluate.js';
import type { Weights } from '../../src/routing/model/word-model.js';
import { type Settings, settingsOf } from '../../src/routing/options.js';
import { StoreRouter } from '../../src/routing/router.js';
import { storeOf } from '../../src/routing/store/build.js';
import type { Collection } from './data.js';
import leftOut from './fitted/left-out-weights.json';
import { miniSearchOver } from './minisearch.js';

export type System = (collection: Collection, scratch: string) => Answerer | Promise<Answerer>;

/** The weights that were fitted without this collection. For one that was never in the fit, the shipped ones are such. */
export function weightsWithout({ name }: Collection): Weights | undefined {
  return (leftOut as Record<string, Weights>)[name];
}

export function ours(catalog: Catalog, overrides: Partial<Settings>): Answerer {
  const store = storeOf(catalog);
  const settings = { ...settingsOf({}), ...overrides };
  return answererOf(new StoreRouter(store, settings), new StoreRouter(store, { ...settings, threshold: 0 }));
}

export const heldOut: System = (collection) => ours(collection.catalog, { weights: weightsWithout(collection) });

export const SYSTEMS: Record<string, System> = {
  default: heldOut,
  async 'default, on INDEX.yaml alone'(collection, scratch) {
    const index = join(scratch, `${collection.name}.yaml`);
    await generateIndex([collection.folder ?? ''], { out: index });
    return ours(loadCatalog({ index, overrides: [] }), { weights: weightsWithout(collection) });
  },
  classic: ({ catalog }) => ours(catalog, { profile: 'classic' }),
  MiniSearch: ({ folder = '', catalog }) => ({ ...miniSearchOver(folder), skills: ours(catalog, {}).skills }),
  'default, shipped weights (in-sample)': ({ catalog }) => ours(catalog, {}),
};
