import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PoolSkill } from '../routing/pool.js';

export function writePool(skills: readonly PoolSkill[], folder: string): void {
  for (const { name, text } of skills) {
    mkdirSync(join(folder, name), { recursive: true });
    writeFileSync(join(folder, name, 'SKILL.md'), text);
  }
}
