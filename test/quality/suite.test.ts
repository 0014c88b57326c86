import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scoreFile, scoreFolder, scoreText } from '../../src/quality/index.js';
import { folderWith, skillText, writeFiles } from '../support/files.js';
import { DESCRIPTION, SKILL, scored } from './rules/support.js';

const withSuite = (suite: unknown, files = {}) =>
  scored(SKILL, { 'parcels/eval-suite.json': JSON.stringify(suite, null, 2), ...files });
const oneCase = (type: string, value: string) =>
  withSuite({ test_cases: [{ prompt: 'Ship this vase in a carton', assertions: [{ type, value }] }] });
const PLAIN_REQUEST = 'pack this parcel and label it for the courier, the order has to be shipped today';

test.each([
  ['contains', 'reinforced tape'],
  [' Contains', 'seam'],
  ['response_matches', '(?i)seam|tape'],
  ['pattern', '(?P<gap>50) ?mm(?! wide)'],
])('%s %s counts', (type, value) => {
  expect(oneCase(type, value).discounted).toEqual([]);
});

test.each([
  ['contains', '', 'cannot-fail'],
  ['contains', 'the', 'cannot-fail'],
  ['contains', 'carton', 'cannot-fail'],
  ['pattern', 'tape|', 'cannot-fail'],
  ['pattern', '\\w+', 'cannot-fail'],
  ['pattern', '.{100,}', 'cannot-fail'],
  ['pattern', '(a+)+$|.', 'cannot-fail'],
  ['contains', 'giraffe', 'unrelated'],
  ['excludes', 'tape', 'unrelated'],
  ['pattern', '(tape', 'invalid-entry'],
  ['smells', 'tape', 'invalid-entry'],
])('%s "%s" earns nothing', (type, value, reason) => {
  const report = oneCase(type, value);
  expect(report.dimensions.quality?.score).toBe(0);
  expect(report.discounted.map((one) => one.reason)).toContain(reason);
});

test('a bad entry is reported on its line, and the others still count', () => {
  const report = withSuite({
    triggers: [{ prompt: PLAIN_REQUEST }, 7, { prompt: 'x', should_trigger: 'maybe' }],
    test_cases: 'none',
  });
  const faults = report.findings.filter(({ rule }) => rule === 'invalid-entry');
  expect(faults.map(({ line, file }) => [line, file])).toEqual([6, 7, 12].map((line) => [line, report.suite]));
  expect(report.dimensions).toMatchObject({ triggers: { recall: 1 }, quality: { score: null } });
});

test('a broken suite is a warning when found, and an error when named', () => {
  const folder = folderWith({ 'SKILL.md': SKILL, 'eval-suite.json': '{\n"triggers": [,]}' });
  expect(scoreFile(join(folder, 'SKILL.md')).warnings[1]).toMatch(
    /eval-suite\.json:2: not valid JSON.*counts as absent/,
  );
  expect(() => scoreFile(join(folder, 'SKILL.md'), { suite: join(folder, 'eval-suite.json') })).toThrow(
    /:2: not valid JSON/,
  );
});

test('a bare list of queries is a suite of triggers, and pasted text can be given one', () => {
  const suite = join(
    folderWith({ 'list.json': JSON.stringify([{ query: PLAIN_REQUEST, should_trigger: true }]) }),
    'list.json',
  );
  expect(scoreText(SKILL, { suite }).dimensions.triggers).toMatchObject({ precision: 1, recall: 1 });
});

test('easy negatives do not dilute a miss, and a copied prompt is one', () => {
  const negatives = (topics: string) =>
    topics.split(' ').map((topic) => ({ prompt: `tell me about ${topic}`, should_trigger: false }));
  const triggers = [{ prompt: PLAIN_REQUEST }, { prompt: 'what time is it in Lima' }, ...negatives('owls jazz tides')];
  const { score } = withSuite({ triggers }).dimensions.triggers!;
  expect(withSuite({ triggers: [...triggers, ...negatives('chess moss opera')] }).dimensions.triggers?.score).toBe(
    score,
  );
  expect(withSuite({ triggers: [{ prompt: DESCRIPTION }] }).dimensions.triggers?.score).toBe(0);
});

test('a sibling can steal a message; a copy, a manual one, a cousin and the home folder cannot', () => {
  const prompt = 'fill in the customs declaration and tariff codes for this export';
  const rival = (frontmatter = '') =>
    skillText('customs', 'Fills in customs declarations and tariff codes for an export.', { frontmatter });
  const suite = { triggers: [{ prompt }] };
  writeFiles(process.env.HOME!, { '.claude/skills/customs/SKILL.md': rival() });
  expect(withSuite(suite, { 'customs/SKILL.md': rival() }).stolen).toEqual([
    { by: 'customs', message: prompt, line: 3 },
  ]);
  expect(withSuite(suite, { 'customs/SKILL.md': rival('disable-model-invocation: true') }).stolen).toEqual([]);
  expect(withSuite(suite, { 'old/SKILL.md': rival().replace('name: customs', 'name: parcels') }).stolen).toEqual([]);
  expect(withSuite(suite, { 'group/customs/SKILL.md': rival() }).stolen).toEqual([]);
});

test('a folder is scored past its unusable files', () => {
  const folder = folderWith({
    'binary/SKILL.md': Buffer.from([137, 80, 78, 71, 0, 0, 0, 1]),
    'empty/SKILL.md': '\n',
    'huge/SKILL.md': 'x'.repeat(3_000_000),
    'parcels/SKILL.md': SKILL,
    'parcels/eval-suite.json': JSON.stringify({ triggers: [{ prompt: PLAIN_REQUEST }] }),
    'docs/AGENTS.md': SKILL,
    'node_modules/x/CLAUDE.md': SKILL,
    'README.md': SKILL,
  });
  const { reports, diagnostics } = scoreFolder(folder);
  expect(reports.map(({ format }) => format)).toEqual(['agents.md', 'skill.md']);
  expect(diagnostics.map(({ message }) => /binary|empty|over the limit/.exec(message)?.[0])).toEqual([
    'binary',
    'empty',
    'over the limit',
  ]);
});
