import { ActivatorError } from '../base/errors.js';
import type { Activation } from '../skills/types.js';
import { checkPatterns } from './check-patterns.js';
import { itemsOf } from './items.js';
import { byLanguage, isScalar } from './merge.js';
import { fingerprint, type Stored } from './provenance.js';
import { checkEntry } from './schema.js';
import type { Item, Items, ListKey, ValueKey } from './types.js';

/** A person's change to one skill's entry. */
export interface SkillEdit {
  /** New values for whole keys, as if typed into the file: a generated item that stays in a list stays generated. */
  set?: Activation;
  /** Items to add to lists. They count as hand-written, even where they were there already. */
  add?: Pick<Activation, ListKey>;
}

/** Throws on a value that an index could not hold. */
export function applyEdit(entry: Stored, { set, add }: SkillEdit): Stored {
  const items = { ...entry.items };
  const provenance = { ...entry.provenance };
  const store = (key: ValueKey, list: Item[]): void => {
    items[key] = key === 'keywords' ? byLanguage(list, entry.items.keywords) : list;
  };
  for (const [key, list] of checked(set)) {
    const next = list.map((item) => items[key]?.find(({ text }) => text === item.text) ?? item);
    store(key, next);
    if (isScalar(key) && next[0]?.origin === 'hand') delete provenance[key];
  }
  for (const [key, list] of checked(add)) {
    const current = items[key] ?? [];
    const adopted = new Set(list.map(({ text }) => text));
    const promoted = current.map((item): Item => (adopted.has(item.text) ? { ...item, origin: 'hand' } : item));
    store(key, [...promoted, ...list.filter(({ text }) => !current.some((item) => item.text === text))]);
    const prints = new Set([...adopted].map(fingerprint));
    provenance[key] = new Map([...(provenance[key] ?? [])].filter(([print]) => !prints.has(print)));
  }
  return { items, provenance };
}

function checked(values: Activation | undefined): [ValueKey, Item[]][] {
  const refuse = (message: string): never => {
    throw new ActivatorError('invalid-input', message);
  };
  const entry = checkEntry(values, (_, message) => refuse(message));
  checkPatterns(entry, (message) => refuse(`In intent_patterns, ${message}`));
  const items: Items = itemsOf(entry, 'hand');
  return Object.entries(items) as [ValueKey, Item[]][];
}
