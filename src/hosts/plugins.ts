// The plugin format that Claude Code began, and that Codex and Copilot CLI read too.
import { join, resolve } from 'node:path';
import type { Diagnostic } from '../base/diagnostic.js';
import { within } from './place.js';
import { listAt, readSettings, textAt, textsAt } from './settings.js';

/** The parts of a `plugin@marketplace` key. */
export function splitPluginKey(key: string): { name: string; marketplace: string } {
  const cut = key.lastIndexOf('@');
  return cut > 0 ? { name: key.slice(0, cut), marketplace: key.slice(cut + 1) } : { name: key, marketplace: '' };
}

/** The first `file` found in one of the folder's `containers`, or where Claude Code keeps it. */
export function readManifest(folder: string, file: string, containers: string[], diagnostics: Diagnostic[]): unknown {
  for (const container of [...containers, '.claude-plugin']) {
    const manifest = readSettings(join(folder, container, file), diagnostics);
    if (manifest) return manifest;
  }
  return undefined;
}

export function marketplaceEntry(marketplace: unknown, plugin: string): unknown {
  return listAt(marketplace, 'plugins').find((entry) => textAt(entry, 'name') === plugin);
}

/** The folders that a manifest's `skills` key names. A plugin cannot name one outside itself. */
export function declaredFolders(folder: string, manifest: unknown): string[] {
  return textsAt(manifest, 'skills')
    .map((path) => resolve(folder, path))
    .filter((path) => within(folder, path));
}

/** The declared folders, else `skills`. */
export function declaredOrDefault(folder: string, manifest: unknown): string[] {
  const declared = declaredFolders(folder, manifest);
  return declared.length > 0 ? declared : [join(folder, 'skills')];
}
