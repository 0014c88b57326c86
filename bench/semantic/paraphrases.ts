import { join } from 'node:path';
import { type Collection, everydayCollections, readRows } from '../routing/data.js';

/**
 * The everyday collections with other messages: requests that avoid their skill's own words, which the public
 * collections have few of. They are model-written and model-labelled.
 */
export function paraphraseCollections(): Collection[] {
  const rows = readRows<{ collection: string; message: string; expect: string[] }>(
    join(import.meta.dirname, '../semantic/paraphrases.jsonl'),
  );
  return everydayCollections().map((collection) => ({
    ...collection,
    cases: rows
      .filter((row) => row.collection === collection.name)
      .map(({ message, expect }) => ({ id: message, message, expect, reject: [] })),
  }));
}
