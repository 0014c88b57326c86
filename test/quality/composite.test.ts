import { expect, test } from 'vitest';
import { gradeOf, parseWeights } from '../../src/quality/composite.js';
import { detectFormat, parseFormat, tokenBudget } from '../../src/quality/formats.js';
import { computeComposite } from '../../src/quality/index.js';

const SCORES = { structure: 90, triggers: 80, efficiency: 85, composability: 70, clarity: 95, security: 0 };

test('an unmeasured dimension keeps its weight', () => {
  const result = computeComposite(SCORES);
  expect(result).toMatchObject({
    composite: 52.4,
    grade: 'D',
    coverage: 0.63,
    structural: 84.4,
    measured: 5,
    total: 7,
  });
  expect(result.warnings).toEqual([
    "Scored 5/7 dimensions — the score can't exceed 63% until the rest are measured. Run activator init to add an eval suite and score: quality, edges.",
  ]);
});

test('each profile has its own headline', () => {
  const weights = (format: string) =>
    Object.entries(computeComposite({}, { format }).weights)
      .map(([name, weight]) => `${name} ${weight.toFixed(2)}`)
      .join(', ');
  expect(weights('agents')).toBe('structure 0.40, operational_coverage 0.40, efficiency 0.20');
  expect(weights('system-prompt')).toBe(
    'structure_prompt 0.15, output_contract 0.15, efficiency 0.15, clarity 0.15, security 0.15, composability 0.10, completeness 0.15',
  );
  expect(weights('cursor')).toBe(weights('skill'));
});

test('custom weights replace raw ones, drop clarity and security unless named, and beat calibration', () => {
  const custom = computeComposite(SCORES, { weights: { triggers: 0.4, structure: 0.3 }, calibrated: { edges: 9 } });
  expect(custom).toMatchObject({ weight_source: 'custom', composite: 59.6 });
  expect(Object.keys(custom.weights)).toEqual([
    'structure',
    'triggers',
    'quality',
    'edges',
    'efficiency',
    'composability',
  ]);
  expect(computeComposite(SCORES, { weights: { security: 0.1 } }).weights.security).toBeCloseTo(0.1);
  expect(computeComposite(SCORES, { calibrated: { edges: 0.2 } }).warnings[1]).toMatch(/not comparable/);
  expect(computeComposite(SCORES, { weights: { completeness: 1 } }).warnings[1]).toMatch(/no completeness dimension/);
});

test.each(['', 'structure', 'structure=x', 'structure=-1', 'structure=1.2.3', 'runtime=0.1', 'edges=1,edges=2'])(
  'the weights "%s" are refused',
  (text) => expect(() => parseWeights(text)).toThrow(/weight/),
);

test('grades start at their thresholds', () => {
  expect([95, 94.9, 85, 75, 74.9, 65, 50, 35, 34.9].map(gradeOf).join('')).toBe('SAABCCDEF');
});

test.each([
  ['a/skill.MD', 'x', 'skill.md', 2000],
  ['CLAUDE.md', 'x', 'claude.md', 2000],
  ['.cursorrules', 'x', 'cursorrules', 500],
  ['AGENTS.md', 'x', 'agents.md', 3000],
  ['bot.prompt', 'x', 'system_prompt', 1500],
  ['bot.txt', 'You are a bot.', 'system_prompt', 1500],
  ['notes.txt', 'Milk, eggs.', 'unknown', 1500],
  [undefined, '---\nname: a\n---\n', 'skill.md', 2000],
])('%s is detected', (path, text, format, budget) => {
  expect(detectFormat(text, path)).toBe(format);
  expect(tokenBudget('x'.repeat(4 * budget + 4), parseFormat(format))).toMatchObject({ budget, severity: 'over' });
});
