import type { Settings } from '../../routing/options.js';
import { StoreRouter } from '../../routing/router.js';
import { PreviewStore } from '../../routing/store/preview.js';
import type { Store } from '../../routing/store/store.js';
import { bySkill, type Edit } from './edit.js';

/** The router as it would be after these edits. */
export function editedRouter(store: Store, edits: readonly Edit[], settings: Settings): StoreRouter {
  return new StoreRouter(new PreviewStore(store, bySkill(edits)), settings);
}
