import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export interface PoolSkill {
  repo: string;
  name: string;
  text: string;
}

/** The unlabelled skills of a benchmark data folder. They are shuffled, so the first N are a fair sample. */
export function readPool(data: string): PoolSkill[] {
  const rows = gunzipSync(readFileSync(join(data, '_pool/skills.jsonl.gz')))
    .toString()
    .trim()
    .split('\n');
  return rows.map((row) => JSON.parse(row));
}
