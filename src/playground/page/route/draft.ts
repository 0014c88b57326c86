import type { Item, ListKey } from '../../../catalog/types.js';
import type { Draft, Drafts } from '../../drafts.js';

export type DraftItem = Item & { change?: 'added' | 'removed' };
export type ItemChange = DraftItem['change'];

export function draftOf(drafts: Drafts, name: string): Draft {
  return Object.hasOwn(drafts, name) ? (drafts[name] as Draft) : {};
}

/** A draft that no longer changes anything is dropped. */
export function withDraft(drafts: Drafts, name: string, draft: Draft): Drafts {
  const { [name]: _, ...others } = drafts;
  const { added = {}, removed = {}, ...scalars } = draft;
  const values = [Object.values(added), Object.values(removed), Object.values(scalars)].flat(2);
  return values.some((value) => value !== undefined) ? { ...others, [name]: draft } : others;
}

/** With no change, the item goes back to how it is saved. */
export function withItem(draft: Draft, key: ListKey, text: string, change: ItemChange): Draft {
  const side = (name: 'added' | 'removed') => {
    const others = (draft[name]?.[key] ?? []).filter((other) => other !== text);
    return { ...draft[name], [key]: change === name ? [...others, text] : others };
  };
  return { ...draft, added: side('added'), removed: side('removed') };
}

export function itemsWith(draft: Draft, key: ListKey, saved: Item[]): DraftItem[] {
  const [added, removed] = [draft.added?.[key] ?? [], draft.removed?.[key] ?? []];
  const fresh = added.filter((text) => !saved.some((item) => item.text === text));
  return [...saved, ...fresh.map((text): Item => ({ text, origin: 'hand' }))].map((item) => ({
    ...item,
    change: added.includes(item.text) ? 'added' : removed.includes(item.text) ? 'removed' : undefined,
  }));
}
