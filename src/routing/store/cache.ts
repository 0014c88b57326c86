import { closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from '../../base/errors.js';
import { appFolder } from '../../base/folders.js';
import { digest } from '../../base/hash.js';
import { BUILD } from '../../base/version.js';
import { unchanged } from '../../skills/stamps.js';
import type { Located } from '../places.js';
import { Store } from './store.js';
import { DamagedTable, Table } from './table.js';

/** Names everything that a compiled table depends on, besides the files that its stamps cover. */
export function cacheKey(located: Located): string {
  return JSON.stringify([BUILD, located]);
}

export function cachePath(key: string): string | undefined {
  const folder = appFolder('cache');
  return folder && join(folder, 'routers', `${digest(key)}.bin`);
}

/** Reads and checks the whole cache, for a router that lives on. */
export function loadCache(key: string): Store | undefined {
  return unlessUnusable(key, (path) => {
    const { buffer, byteOffset, length } = readFileSync(path);
    return ifFresh(key, Table.inMemory(new Uint32Array(buffer, byteOffset, length >> 2), false));
  });
}

/** Runs `use` on the cache, reading only what it asks for. Nothing is returned if the cache is missing, stale or damaged. */
export function peekCache<T>(key: string, use: (store: Store) => T): { result: T } | undefined {
  return unlessUnusable(key, (path) => {
    const file = openSync(path, 'r');
    try {
      const table = new Table((offset, length) => {
        const words = new Uint32Array(length);
        return words.subarray(0, readSync(file, words, 0, length * 4, offset * 4) >> 2);
      });
      const store = ifFresh(key, table);
      return store && { result: use(store) };
    } finally {
      closeSync(file);
    }
  });
}

function ifFresh(key: string, table: Table): Store | undefined {
  const store = new Store(table);
  return store.summary.key === key && unchanged(store.stamps()) ? store : undefined;
}

function unlessUnusable<T>(key: string, read: (path: string) => T | undefined): T | undefined {
  const path = cachePath(key);
  try {
    return path ? read(path) : undefined;
  } catch (error) {
    if (error instanceof DamagedTable || /^E[A-Z_]+$/.test(systemCode(error) ?? '')) return undefined;
    throw error;
  }
}
