import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export interface PoolSkill {
  repo: string;
  name: string;
  text: string;
}

/** Reads DATA_DIR/_pool/skills.jsonl.gz, which is shuffled: its first rows are a fair sample. */
export function readPool(dataFolder: string): PoolSkill[] {
  const rows = gunzipSync(readFileSync(join(dataFolder, '_pool/skills.jsonl.gz')))
    .toString()
    .trim()
    .split('\n');
  return rows.map((row) => JSON.parse(row));
}

export function writePool(skills: readonly PoolSkill[], folder: string): void {
  for (const { name, text } of skills) {
    mkdirSync(join(folder, name), { recursive: true });
    writeFileSync(join(folder, name, 'SKILL.md'), text);
  }
}
