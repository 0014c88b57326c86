import { settingsOf } from './options.js';
import { locate } from './places.js';
import { StoreRouter } from './router.js';
import { cacheKey, peekCache } from './store/cache.js';
import type { Options, Router } from './types.js';

/**
 * Routing for a process that answers once and exits. Nothing imported here parses YAML, and the cache is read
 * piecemeal, so damage can turn up in the middle of an answer. That is why the router is lent to a function
 * and not returned: the function must be synchronous, and may be run a second time.
 */

type OnDisk = Options & { skills?: readonly string[] };

/** Uses the cache, and never builds it. Gives nothing if it is missing, stale or damaged. */
export function withCachedRouter<T>(options: OnDisk, use: (router: Router) => T): { result: T } | undefined {
  const settings = settingsOf(options);
  if (options.cache === false) return undefined;
  return peekCache(cacheKey(locate(options)), (store) => use(new StoreRouter(store, settings)));
}

/** Uses the cache, building it first if need be. */
export async function withRouter<T>(options: OnDisk, use: (router: Router) => T): Promise<T> {
  const cached = withCachedRouter(options, use);
  if (cached) return cached.result;
  const { buildStore } = await import('./store/build.js');
  return use(new StoreRouter(buildStore(locate(options), options.cache !== false), settingsOf(options)));
}
