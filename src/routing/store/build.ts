import { readdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../../base/write.js';
import { type Catalog, loadCatalog } from '../../catalog/load.js';
import type { Located } from '../places.js';
import { compileMeaning } from '../semantic/compile.js';
import { cacheKey, cachePath } from './cache.js';
import { compile } from './compile.js';
import { Store } from './store.js';
import { Table } from './table.js';

const MOST_CACHES = 64;

export function storeOf(catalog: Catalog): Store {
  return new Store(Table.inMemory(compileAll(catalog, ''), true));
}

/** Reads the skills and compiles them. With `save`, the result becomes the cache. */
export function buildStore(located: Located, save: boolean): Store {
  const words = compileFrom(located);
  const path = save ? cachePath(cacheKey(located)) : undefined;
  try {
    if (path) {
      writeAtomically(path, Buffer.from(words.buffer));
      evictOldest(dirname(path));
    }
  } catch {
    // A cache that cannot be written costs only time. `activator doctor` reports it.
  }
  return new Store(Table.inMemory(words, true));
}

export function compileFrom(located: Located): Uint32Array {
  const catalog = loadCatalog(located);
  return compileAll({ ...catalog, diagnostics: [...located.diagnostics, ...catalog.diagnostics] }, cacheKey(located));
}

function compileAll(catalog: Catalog, key: string): Uint32Array {
  const diagnostics = [...catalog.diagnostics];
  const table = compileMeaning(catalog.skills, catalog.vectors ?? [], diagnostics);
  return compile({ ...catalog, diagnostics }, key, table);
}

function evictOldest(folder: string): void {
  const files = readdirSync(folder).map((name) => join(folder, name));
  if (files.length <= MOST_CACHES) return;
  const newestFirst = files.map((path) => ({ path, time: statSync(path).mtimeMs })).sort((a, b) => b.time - a.time);
  for (const { path } of newestFirst.slice(MOST_CACHES)) rmSync(path, { force: true });
}
