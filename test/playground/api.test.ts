import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { activator } from '../support/cli.js';
import { skillText, writeFiles } from '../support/files.js';
import { contentsOf, jsonLines, playground, SKILLS } from './support.js';

const INDEX = `# Our team's routing.
skills:
  sourdough:
    # Keep this one first.
    keywords:
      - crumb # as bakers say
      - tartine
`;
const CASES = jsonLines(
  { id: 'levain', message: 'refresh my levain', expect: ['sourdough'] },
  { id: 'tartine', message: 'tartine', expect: ['sourdough'] },
  { id: 'hello', message: 'hello there', none: true },
);
const drafts = { sourdough: { added: { keywords: ['levain'] }, removed: { keywords: ['tartine'] }, priority: 'high' } };

test('shows what an edit would do, saves just that, and agrees with the command line', async () => {
  const files = { ...SKILLS, 'skills/INDEX.yaml': INDEX, 'routing-cases.jsonl': CASES };
  const { ask, cwd, home, read } = await playground(files);
  const message = 'refresh my levain';
  expect((await ask('rank', { message })).rows).toEqual([]);
  const [tried] = (await ask('rank', { message, drafts })).rows;
  expect(tried).toMatchObject({ name: 'sourdough', suggested: true, marks: [{ start: 11, end: 17, bearing: 'for' }] });
  const { rows } = await ask('cases', { drafts });
  expect(rows.map(({ change }) => change)).toEqual(['mended', 'broken', undefined]);
  expect(contentsOf(cwd)).toEqual(files);

  // An edit made in the file meanwhile survives the save.
  writeFiles(cwd, { 'skills/INDEX.yaml': `${INDEX}      - banneton\n` });
  expect(await ask('saveDrafts', { drafts })).toEqual({ files: [join('skills', 'INDEX.yaml')] });
  const index = read('skills/INDEX.yaml');
  for (const kept of ["# Our team's routing.", '# Keep this one first.', 'crumb # as bakers say', 'banneton'])
    expect(index).toContain(kept);
  expect(index).not.toContain('tartine');
  expect(contentsOf(cwd)).toEqual({ ...files, 'skills/INDEX.yaml': index });
  expect(contentsOf(home)).toEqual({});

  const [explained] = (await activator(['explain', message, '--json'], { cwd })).json();
  expect((await ask('rank', { message })).rows[0]).toMatchObject(explainedPart(explained));
  expect(tried).toMatchObject(explainedPart(explained));
  const evaluation = (await activator(['eval', 'routing-cases.jsonl', '--json'], { cwd })).json();
  expect(rows).toMatchObject(evaluation.cases);
  expect((await activator(['index', '--check'], { cwd })).code).toBe(0);
});

const explainedPart = ({ confidence, score, matches, reason }) => ({ confidence, score, matches, reason });

test('leaves a broken index alone, and never saves a pattern that cannot compile', async () => {
  const broken = 'skills:\n<<<<<<< HEAD\n  a: [\n';
  const { ask, cwd, read } = await playground({ ...SKILLS, 'skills/INDEX.yaml': broken });
  expect((await ask('overview')).errors).toEqual([expect.stringContaining('INDEX.yaml')]);
  await expect(ask('saveDrafts', { drafts })).rejects.toThrow('INDEX.yaml');
  expect(read('skills/INDEX.yaml')).toBe(broken);

  rmSync(join(cwd, 'skills/INDEX.yaml'));
  const unclosed = { drafts: { sourdough: { added: { intent_patterns: ['(rye'] } } } };
  await expect(ask('checkDrafts', unclosed)).rejects.toThrow('(rye');
  await expect(ask('saveDrafts', unclosed)).rejects.toThrow('(rye');
  expect(contentsOf(cwd)).toEqual(SKILLS);
});

test('follows the files, and takes cases from eval suites as eval would', async () => {
  const { ask, cwd } = await playground();
  const before = await ask('overview');
  expect((await ask('overview')).revision).toBe(before.revision);
  const triggers = [{ prompt: 'hello there', should_trigger: false }];
  writeFiles(cwd, {
    'skills/deploy/SKILL.md': skillText('deploy', 'Deploys.', { frontmatter: 'auto_activate: false' }),
    'skills/invoices/eval-suite.json': JSON.stringify({ triggers }),
    'skills/sourdough/eval-suite.json': '{"triggers": [',
    'skills/kubernetes/eval-suite.json': '{"test_cases": []}',
    'routing-cases.jsonl': jsonLines({ message: 'ship it', expect: 'deploy' }, { message: 'hi', reject: 'absent' }),
  });
  const after = await ask('overview');
  expect(after.revision).not.toBe(before.revision);
  expect(after.skills).toContain('deploy');
  const { rows, problems } = await ask('cases');
  expect(rows.map(({ reject }) => reject)).toEqual([['absent'], ['invoices']]);
  expect(problems).toEqual([expect.stringMatching(/sourdough.eval-suite/), expect.stringContaining('absent')]);
});

test('tells two skills of one name apart, and finds that they compete', async () => {
  const twin = { 'skills/rye/SKILL.md': `${SKILLS['skills/sourdough/SKILL.md']}Mostly rye.` };
  const { ask, read } = await playground({ ...SKILLS, ...twin }, ['--skills', 'skills']);
  expect((await ask('overlap')).groups).toEqual([['sourdough (rye)', 'sourdough (sourdough)']]);
  await ask('saveDrafts', { drafts: { 'sourdough (rye)': { priority: 'low' } } });
  expect((await ask('skill', { name: 'sourdough (rye)' })).priority).toBe('low');
  expect((await ask('skill', { name: 'sourdough (sourdough)' })).priority).toBe('medium');
  await ask('addCase', { message: 'a dense loaf', label: { expect: 'sourdough (rye)' } });
  expect(read('routing-cases.jsonl')).toBe(jsonLines({ message: 'a dense loaf', expect: ['rye'] }));
});

test('saves to a named index, and says when a save would have no effect', async () => {
  const overrides = 'skills:\n  invoices:\n    priority: low\n';
  const files = { ...SKILLS, 'team.yaml': INDEX, 'activator.yaml': overrides };
  const named = await playground(files, ['--skills', 'skills', '--index', 'team.yaml']);
  expect(await named.ask('saveDrafts', { drafts })).toEqual({ files: ['team.yaml'] });
  expect((await named.ask('skill', { name: 'sourdough' })).priority).toBe('high');
  expect((await named.ask('skill', { name: 'invoices' })).overridden).toEqual(['priority']);

  const alone = await playground(files, ['--index', 'team.yaml']);
  expect((await alone.ask('rank', { message: 'levain', drafts })).rows[0].suggested).toBe(true);
  await expect(alone.ask('saveDrafts', { drafts })).rejects.toThrow('--skills');
});

test('scores and ranks as the command line does', async () => {
  const { ask, cwd } = await playground({ ...SKILLS, 'skills/AGENTS.md': '# Rules\n\nRun `npm test` first.\n' });
  const [board, expected] = await Promise.all([
    ask('leaderboard'),
    activator(['leaderboard', join(cwd, 'skills'), '--json'], { cwd }),
  ]);
  expect(board.rows).toHaveLength(4);
  expect(board.rows).toMatchObject(expected.json());
  const file = await ask('openFile', { skill: 'sourdough' });
  expect(await ask('score', file)).toEqual((await activator(['score', file.path, '--json'], { cwd })).json());
  expect((await ask('score', { text: 'Run the tests.', name: 'CLAUDE.md' })).format).toBe('claude.md');
});
