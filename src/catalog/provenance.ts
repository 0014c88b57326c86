import { hash32 } from '../base/hash.js';
import { itemsOf } from './items.js';
import type { Entry } from './schema.js';
import type { Items, Origin, ValueKey } from './types.js';

export type Generated = Exclude<Origin, 'hand'>;

/**
 * Per key, the fingerprints of the values that the generator wrote, in its order. A value without a fingerprint is
 * hand-written, and a fingerprint without its value is a removal. So a hand edit needs no bookkeeping of its own.
 */
export type Provenance = Partial<Record<ValueKey, Map<string, Generated>>>;

/** What an index holds for one skill. */
export interface Stored {
  items: Items;
  provenance: Provenance;
}

const GENERATED: Generated[] = ['derived', 'frontmatter', 'model'];

export function fingerprint(text: string): string {
  return (hash32(text) % 36 ** 4).toString(36).padStart(4, '0');
}

/** `unmarked` is the origin of an entry that has no provenance at all, as in a file from another tool. */
export function readStored(entry: Entry, unmarked: 'hand' | 'model'): Stored {
  const provenance: Provenance = {};
  const mark = (key: ValueKey, print: string, origin: Generated): void => {
    provenance[key] = (provenance[key] ?? new Map()).set(print, origin);
  };
  for (const origin of GENERATED) {
    for (const [, key, prints = ''] of (entry.provenance?.[origin] ?? '').matchAll(/\b([a-z]+(?:_[a-z]+)*)=(\S*)/g)) {
      if (key === 'constructor') continue;
      for (const print of prints.split('.')) mark(key as ValueKey, print, origin);
    }
  }
  const items = itemsOf(entry, (key, text) => {
    if (!entry.provenance && unmarked === 'model') mark(key, fingerprint(text), 'model');
    return provenance[key]?.get(fingerprint(text)) ?? 'hand';
  });
  return { items, provenance };
}

export function writeProvenance(provenance: Provenance): NonNullable<Entry['provenance']> {
  const lines = GENERATED.map((origin) => {
    const fields = Object.entries(provenance).flatMap(([key, prints]) => {
      const own = [...prints].filter(([, by]) => by === origin).map(([print]) => print);
      return own.length > 0 ? [`${key}=${own.join('.')}`] : [];
    });
    return [origin, fields.join(' ')];
  });
  return Object.fromEntries(lines.filter(([, line]) => line));
}
