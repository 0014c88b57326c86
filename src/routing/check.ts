import { resolve } from 'node:path';
import type { Diagnostic } from '../base/diagnostic.js';
import { createRouter } from './create.js';
import { locate } from './places.js';
import { cacheKey, cachePath, loadCache } from './store/cache.js';
import type { Options } from './types.js';

/** Everything that is wrong with a set of skills, and with caching them. */
export function checkRouting(options: Options): { skills: number; diagnostics: Diagnostic[] } {
  const router = createRouter(options);
  const diagnostics = [...router.diagnostics];
  if (router.skills.length === 0) {
    const message = 'No skills were found. Put each in ./skills/NAME/SKILL.md, or name their folder with --skills DIR.';
    diagnostics.push({ path: resolve(options.cwd ?? '.'), severity: 'info', code: 'no-skills', message });
  }
  const key = cacheKey(locate(options));
  if (options.cache !== false && !loadCache(key)) {
    const message =
      'The compiled cache cannot be kept, so every start reads all the skills. Set XDG_CACHE_HOME to a writable folder.';
    diagnostics.push({ path: cachePath(key) ?? '~', severity: 'warning', code: 'no-cache', message });
  }
  return { skills: router.skills.length, diagnostics };
}
