import type { Catalog } from '../../src/catalog/load.js';
import type { CatalogSkill } from '../../src/catalog/types.js';
import { gistOf } from '../../src/routing/semantic/gist.js';
import { modelSense, type Sense, wordSense } from '../../src/routing/semantic/meaning.js';
import { storeOf } from '../../src/routing/store/build.js';
import type { Store } from '../../src/routing/store/store.js';
import { readMessage } from '../../src/text/message.js';
import type { Collection } from '../routing/data.js';
import type { Embeddings } from './embeddings.js';
import { expansionSense } from './expansion.js';

export type Approach = 'words' | 'model' | 'expansion';

export const messagesOf = ({ cases, silent, elsewhere, ordinary }: Collection): string[] => [
  ...cases.map(({ message }) => message),
  ...silent,
  ...elsewhere,
  ...ordinary,
];

/** The three ways of measuring meaning, ready for the messages of these collections, and what compiles skills for them. */
export async function approachesFor(
  collections: Collection[],
  embeddings: Embeddings,
): Promise<{ senses: Record<Approach, Sense>; compile(catalog: Catalog): Promise<Store> }> {
  await embeddings.embed([...new Set(collections.flatMap(messagesOf))].map((text) => gistOf(readMessage(text))));
  const skillsIn = new WeakMap<Store, CatalogSkill[]>();
  return {
    senses: {
      words: wordSense,
      model: modelSense((message) => embeddings.known(gistOf(message))),
      expansion: expansionSense(await embeddings.vectorsFor([]), (store) => skillsIn.get(store) ?? []),
    },
    async compile(catalog) {
      const store = storeOf({ ...catalog, vectors: [await embeddings.vectorsFor(catalog.skills)] });
      skillsIn.set(store, catalog.skills);
      return store;
    },
  };
}
