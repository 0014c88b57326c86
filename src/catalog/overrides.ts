import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Diagnostic } from '../base/diagnostic.js';
import type { StampLog } from '../skills/stamps.js';
import { itemsOf } from './items.js';
import type { Items } from './types.js';
import { readSkillsFile, type SkillsFile, unlessBroken } from './yaml-file.js';

/** Gives the values that activator.yaml files set for a skill. */
export type Overrides = (skill: { id: string; name: string; path: string }) => Items;

/** `paths` are strongest first, and need not exist. */
export function readOverrides(paths: string[], log: StampLog, diagnostics: Diagnostic[]): Overrides {
  const files: SkillsFile[] = [];
  for (const path of paths) {
    log.watch(path);
    const file = existsSync(path) && unlessBroken(path, diagnostics, () => readSkillsFile(path, diagnostics));
    if (file) files.unshift(file);
  }
  return ({ id, name, path }) => {
    const layers = files.map(({ entries }) => entries.get(id) ?? entries.get(name) ?? entries.get(basename(path)));
    return Object.assign({}, ...layers.map((entry) => entry && itemsOf(entry.values, 'hand')));
  };
}
