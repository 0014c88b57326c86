import { existsSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { homeFolder } from '../base/folders.js';
import type { Place, SkillRoot } from './types.js';

export function placeOf(directory: string): Place {
  const cwd = resolve(directory);
  const given = homeFolder();
  const home = given && resolve(given);
  const place: Place = { cwd, home, gitRoot: undefined, upwards: [], diagnostics: [] };
  for (let folder = cwd; folder !== home; folder = dirname(folder)) {
    place.upwards.push(folder);
    if (existsSync(under(folder, '.git'))) return { ...place, gitRoot: folder };
    if (folder === dirname(folder)) break;
  }
  return place;
}

/**
 * A path under a normalised folder that may not be known. Discovery builds about a hundred in a cold process, where
 * `join` would take longer to normalise them than the disk takes to answer.
 */
export function under<Folder extends string | undefined>(folder: Folder, path: string): Folder | string {
  return folder && `${folder}${folder.endsWith(sep) ? '' : sep}${sep === '/' ? path : path.replaceAll('/', sep)}`;
}

/** The folder that an environment variable names, else `fallback`. */
export function moved(variable: string, fallback: string | undefined): string | undefined {
  const value = process.env[variable];
  return value ? resolve(value) : fallback;
}

/** The `skills` folder of each of `containers` in each of `folders`. */
export function skillFolders(source: string, folders: (string | undefined)[], containers = ['']): SkillRoot[] {
  return folders.flatMap((folder) =>
    folder
      ? containers.map((container) => ({ path: under(folder, container ? `${container}/skills` : 'skills'), source }))
      : [],
  );
}

/** Whether `path` is `folder` or lies in it. Both are absolute and normalised. */
export function within(folder: string, path: string): boolean {
  for (let each = path; each !== folder; each = dirname(each)) if (each === dirname(each)) return false;
  return true;
}

/** The folder, or if it has been deleted since a host was there, the nearest one above it. */
export function survivingFolder(folder: string): string {
  const path = resolve(folder);
  return existsSync(path) || path === dirname(path) ? path : survivingFolder(dirname(path));
}
