import { handlesOfItem } from '../../routing/evidence/handles.js';
import type { Settings } from '../../routing/options.js';
import { StoreRouter } from '../../routing/router.js';
import { PreviewStore } from '../../routing/store/preview.js';
import type { Scope, Store } from '../../routing/store/store.js';
import { bySkill, type Edit } from './edit.js';

/** The router as it would be after these edits. */
export function editedRouter(store: Store, edits: readonly Edit[], settings: Settings): StoreRouter {
  return new StoreRouter(new TunedStore(store, edits), settings);
}

/** A preview checks each edited skill against every message. With hundreds of them, it pays to list the new items by word. */
class TunedStore extends PreviewStore {
  private readonly added = new Map<string, number[]>();

  constructor(
    private readonly unedited: Store,
    edits: readonly Edit[],
  ) {
    super(unedited, bySkill(edits));
    for (const edit of edits) {
      if (edit.key === 'confidence_threshold') continue;
      for (const handle of handlesOfItem('authored', edit.value))
        this.added.set(handle, [...(this.added.get(handle) ?? []), edit.skill]);
    }
  }

  override listed(scope: Scope, handle: string): Uint32Array {
    if (scope !== 'authored') return super.listed(scope, handle);
    return Uint32Array.of(...this.unedited.listed(scope, handle), ...(this.added.get(handle) ?? []));
  }
}
