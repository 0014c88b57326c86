import { useRef } from 'preact/hooks';
import type { Origin } from '../../../catalog/types.js';
import { useAction } from '../server.js';
import type { DraftItem, ItemChange } from './draft.js';

const ORIGINS: Record<Origin, string> = {
  hand: 'Written by hand',
  frontmatter: 'From the frontmatter',
  model: 'Written by a model',
  derived: "Derived from the skill's text",
};

interface Props {
  title: string;
  noun: string;
  hint?: string;
  code: boolean;
  items: DraftItem[];
  locked: boolean;
  /** Rejects an item that an index could not hold. */
  check(text: string): Promise<unknown>;
  onChange(text: string, change: ItemChange): void;
}

export function ListEditor({ title, noun, hint, code, items, locked, check, onChange }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const adding = useAction();
  const add = (event: Event): void => {
    event.preventDefault();
    const box = input.current as HTMLInputElement;
    const typed = box.value;
    const text = typed.trim();
    if (!text) return;
    void adding.run(async () => {
      await check(text);
      // Matching ignores case, so an item that differs only in that is the same item.
      const known = items.find((item) => (code ? item.text === text : item.text.toLowerCase() === text.toLowerCase()));
      onChange(known?.text ?? text, known?.origin === 'hand' && known.change !== 'added' ? undefined : 'added');
      if (box.value.startsWith(typed)) box.value = box.value.slice(typed.length);
      return undefined;
    });
  };
  const changeItem = (text: string, change: ItemChange): void => {
    onChange(text, change);
    // The button that was pressed may be about to go.
    input.current?.focus();
  };
  return (
    <form class={code ? 'list code' : 'list'} aria-label={title} onSubmit={add}>
      <h4>
        {title}
        {hint && <span>{hint}</span>}
      </h4>
      <div class="chips">
        {items.map((item) => (
          <Chip key={item.text} item={item} locked={locked} onChange={(change) => changeItem(item.text, change)} />
        ))}
        <input
          ref={input}
          aria-label={`Add a ${noun}`}
          placeholder={`Add a ${noun}…`}
          aria-invalid={!!adding.error}
          disabled={locked}
          spellcheck={false}
          onInput={adding.clear}
        />
      </div>
      {adding.error && (
        <p class="failure" role="alert">
          {adding.error}
        </p>
      )}
    </form>
  );
}

function Chip({ item, locked, onChange }: { item: DraftItem; locked: boolean; onChange(change: ItemChange): void }) {
  const { text, origin, change } = item;
  const adoptable = !locked && !change && (origin === 'derived' || origin === 'model');
  return (
    <span class={`chip ${change ?? origin}`} title={change ? `To be ${change}` : ORIGINS[origin]}>
      {adoptable ? (
        <button
          type="button"
          aria-label={`Adopt ${text}`}
          title={`${ORIGINS[origin]}. Click to adopt it: what a person wrote is stronger evidence.`}
          onClick={() => onChange('added')}
        >
          {text}
        </button>
      ) : (
        <span>{text}</span>
      )}
      {!locked && (
        <button
          type="button"
          class="remove"
          aria-label={change ? `Undo ${text}` : `Remove ${text}`}
          onClick={() => onChange(change ? undefined : 'removed')}
        >
          {change === 'removed' ? '↺' : '×'}
        </button>
      )}
    </span>
  );
}
