import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES } from '../../../src/quality/rules/index.js';
import { ROOT } from '../../support/files.js';

test('the manual lists every rule once, with its costs', () => {
  const page = readFileSync(join(ROOT, 'docs/quality-rules.md'), 'utf8');
  const rows = [...page.matchAll(/^\| `(.*?)` \| .* \| (.*) \| (.*) \|$/gm)].map((row) => row.slice(1));
  const costsOf = (costs: object) =>
    Object.entries(costs)
      .flatMap(([name, cost]) => (cost ? `${name} ${cost}` : []))
      .join(', ') || 'nothing';
  expect(rows).toEqual(RULES.map(({ id, costs, limit = 1 }) => [id, costsOf(costs), String(limit)]));
  expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
});
