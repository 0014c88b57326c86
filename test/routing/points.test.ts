import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createRouter, suggestSkills } from '../../src/index.js';
import { folderWith, ROOT } from '../support/files.js';

const classic = (skill, message) =>
  suggestSkills(message, { skills: [{ name: 's', description: '', ...skill }], profile: 'classic' })[0];
const earned = (skill, message) => classic(skill, message)?.matches.map(({ type, term }) => `${type}:${term}`) ?? [];

describe("SCORING.md's worked example", () => {
  const page = readFileSync(join(ROOT, 'SCORING.md'), 'utf8');
  const index = join(folderWith({ 'INDEX.yaml': /```yaml\n(skills:[\s\S]*?)```/.exec(page)![1]! }), 'INDEX.yaml');

  it.each(['classic', 'default'] as const)('gives 21.75 and 1.5 in %s', (profile) => {
    const all = createRouter({ index, profile }).explain('help me debug this error');
    expect(all.map(({ skill, score }) => [skill, score])).toEqual([
      ['systematic-debugging', 21.75],
      ['when-stuck', 1.5],
    ]);
    expect(all.map(({ suggested }) => suggested)).toEqual([true, profile === 'classic']);
    for (const { skill, matches } of all) {
      for (const { type, term, points } of matches.filter(({ points }) => points > 0)) {
        expect(page).toContain(`| ${skill} | \`${type}\` | \`${term.replaceAll('|', '\\|')}\` | ${points} |`);
      }
    }
  });
});

it.each([
  [{ keywords: ['a1', 'a2', 'a3', 'debug'] }, 'DEBUG debug', ['exact:debug']],
  [{ keywords: ['debug', 'Debug'] }, 'debug', ['exact:debug', 'primary:debug']],
  [{ keywords: ['root cause'] }, 'the root  cause', ['compound:root cause', 'primary:root cause']],
  [{ keywords: ['debug'] }, 'the debugger', []],
  [{ keywords: ['debugger'] }, 'debug it, or deb', ['partial:debug']],
  [
    { keywords: ['x'], use_cases: ['fix the build', 'build docs'] },
    'the build',
    ['use_case:fix the build', 'use_case:build docs'],
  ],
  [{ keywords: ['x'], use_cases: ['fix the build'] }, 'the end', []],
  [{ keywords: ['testing'], tags: ['test', 'unit test'] }, 'a unit test', ['tag:test', 'tag:unit test']],
  [{ intent_patterns: ['a.*b', 'a'] }, 'a then b', ['intent:a.*b']],
  [{ keywords: { korean: ['설득'], english: ['x'] } }, '설득을 도와줘', ['exact:설득', 'primary:설득']],
  [{ keywords: ['おはよう', '->'] }, 'おはよう a->b', ['exact:おはよう', 'primary:おはよう', 'exact:->', 'primary:->']],
])('%j earns from %j', (skill, message, wanted) => expect(earned(skill, message)).toEqual(wanted));

it('multiplies by priority, and needs the score to exceed the threshold', () => {
  expect(['high', 'medium', 'low'].map((priority) => classic({ keywords: ['zed'], priority }, 'zed').score)).toEqual([
    13.5, 9, 6.3,
  ]);
  expect(classic({ keywords: ['zed'], confidence_threshold: 9 }, 'zed')).toBeUndefined();
  expect(classic({ keywords: ['zed'], confidence_threshold: 8.9 }, 'zed')).toBeDefined();
});

it('suggests exactly the skills that explain gives points, and ignores case and repeats', () => {
  const word = fc.constantFrom('alpha', 'alphabet', 'beta', 'the', 'c++', '.net', 'asp', 'gamma ray', '周报', 'é');
  const skill = fc.record({
    keywords: fc.array(word, { minLength: 1 }),
    tags: fc.array(word),
    use_cases: fc.array(word),
  });
  fc.assert(
    fc.property(fc.array(skill, { maxLength: 4 }), fc.array(word), (entries, words) => {
      const skills = entries.map((entry, i) => ({ name: `s${i}`, description: '', ...entry }));
      const router = createRouter({ skills, profile: 'classic', limit: 9 });
      const scores = (list) => list.map(({ skill, score }) => [skill, score]);
      const message = words.join(', ');
      expect(scores(router.suggest(message))).toEqual(scores(router.explain(message).filter(({ score }) => score > 0)));
      expect(scores(router.suggest(`${message}, ${message.toUpperCase()}`))).toEqual(scores(router.suggest(message)));
    }),
  );
});

describe('intent patterns', () => {
  const matches = (pattern, message) => earned({ intent_patterns: [pattern] }, message).length > 0;

  it.each([
    ['(?i)DEBUG.*error', 'debug an Error', true],
    ['(?s)first.*last', 'first\nlast', true],
    ['(?x) fix \\s bug  # why', 'fix bug', true],
    ['\\A(?P<w>\\w+) (?P=w)\\Z', 'go go', true],
    ['deploy(?! to staging)', 'deploy to staging', false],
    ['(?<=un)do', 'undo', true],
    ['ab{,2}c++d', 'abccd', true],
    ['\\bcafé\\b', 'un café noir', true],
    ['\\bcaf\\b', 'un café noir', false],
    ['^\\w+$', 'résumé', true],
    ['colou?r|hue', 'hue', true],
    ['(fix|mend)?bug', 'bug', true],
    ['tests?', 'test', true],
    ['\\p{Script=Han}', '周', true],
  ])('%j on %j is %s', (pattern, message, wanted) => expect(matches(pattern, message)).toBe(wanted));

  it('gives the right answer for patterns that backtrack without end', () => {
    const run = 'a'.repeat(5000);
    expect(matches('(a+)+$', `${run}!`)).toBe(false);
    expect(matches('(a+)+b', `${run}! ab`)).toBe(true);
    expect(matches('(?=(a|aa)+$)\\1', `${run}!`)).toBe(false);
  });

  it.each(['(', 'x'.repeat(1001), '\bword'])('reports an unusable one, and keeps the others', (bad) => {
    const router = createRouter({ skills: [{ name: 's', description: '', intent_patterns: [`a${bad}`, 'good'] }] });
    expect(router.diagnostics).toMatchObject([{ code: 'invalid-pattern' }]);
    expect(router.suggest('good')).toHaveLength(1);
  });
});
