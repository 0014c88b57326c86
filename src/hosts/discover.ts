import { join } from 'node:path';
import type { Discovery } from './types.js';

/** The folders in which a host, or any host, looks for skills. It runs before every suggestion, so it must stay cheap. */
export function discover(cwd: string, _host?: string): Discovery {
  return { roots: [{ path: join(cwd, 'skills'), source: 'project' }], diagnostics: [] };
}
