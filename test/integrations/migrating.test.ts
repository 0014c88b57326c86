import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { skillText } from '../support/files.js';
import { skillsIn, userWith } from '../support/user.js';

describe('import', () => {
  const RULES = '.claude/skills/skill-rules.json';
  const skills = {
    pdf: {
      type: 'guardrail',
      enforcement: 'block',
      priority: 'critical',
      promptTriggers: { keywords: ['acrobat', 'true', 7], intentPatterns: ['(scan|ocr)\\b.*?receipt', '(unclosed'] },
      fileTriggers: { pathPatterns: ['**/*.pdf'] },
      blockMessage: 'Stop.',
    },
    kubernetes: { enforcement: 'suggest', priority: 'low', promptTriggers: { keywords: ['k8s'] }, colour: 'blue' },
    sourdough: null,
    gone: { promptTriggers: { keywords: ['x'] } },
  };
  const setUp = (rules: unknown = { version: '1.0', skills }) => {
    const user = userWith({ project: { ...skillsIn('.claude/skills'), [RULES]: rules } });
    return { ...user, index: join(user.project, '.claude/skills/INDEX.yaml') };
  };

  test('carries triggers, priority and enforcement over, and names all that it cannot', async () => {
    const { run, index } = setUp();
    const { imported, lost } = (await run(['import', RULES, '--json'])).json();
    expect(imported).toEqual(['pdf', 'kubernetes']);
    expect(lost.map(({ skill, key }) => `${skill} ${key}`)).toEqual([
      'pdf enforcement',
      'pdf promptTriggers.keywords',
      'pdf promptTriggers.intentPatterns',
      'pdf fileTriggers',
      'pdf blockMessage',
      'kubernetes colour',
      'sourdough the whole rule',
      'gone the whole rule',
    ]);
    expect(parse(readFileSync(index, 'utf8')).skills).toMatchObject({
      pdf: { priority: 'high', enforcement: 'required' },
      kubernetes: { priority: 'low', enforcement: 'optional' },
    });
    for (const message of ['open this in acrobat', 'scan my receipt']) {
      expect((await run(['--json', message])).json()).toMatchObject([{ skill: 'pdf', enforcement: 'required' }]);
    }
  });

  test('its edits survive regeneration, and a second import changes nothing', async () => {
    const { run, index } = setUp();
    await run(['import', RULES]);
    const once = readFileSync(index, 'utf8');
    await run(['index', '.claude/skills']);
    await run(['import', RULES]);
    expect(readFileSync(index, 'utf8')).toBe(once);
  });

  test('--dry-run writes nothing', async () => {
    const { run, index } = setUp();
    expect((await run(['import', RULES, '--dry-run'])).stdout).toMatch(/^\+.*acrobat/m);
    expect(existsSync(index)).toBe(false);
  });

  test.each([
    ['{"skills": {\n"a": }}', 'skill-rules.json:2'],
    [{ rules: {} }, '"skills"'],
    [{ version: '2.0', skills }, 'only version 1'],
  ])('refuses %j', async (rules, cause) => {
    expect(await setUp(rules).run(['import', RULES])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
  });
});

describe('the original activator', () => {
  const user = userWith({
    project: {
      ...skillsIn('skills', { pdf: '', kubernetes: '' }),
      'skills/sourdough/SKILL.md': skillText('sourdough', 'Bake bread.'),
      'skills/INDEX.yaml': `version: '1.0'
generated_by: ai-index-generator
activation_config: { mode: suggest, confidence_threshold: 0.5, max_suggestions: 3 }
keyword_weights: { exact_match: 3.0, tag_match: 0.8 }
skills:
  sourdough:
    priority: high
    description: Bread
    keywords:
      english: [levain]
      korean: [발효종]
      german: [Sauerteig]
    auto_activate: true
    confidence_threshold: 0.7
  pdf:
    auto_activate: false
`,
    },
  });
  const original = async (...args: string[]) =>
    (await user.run([...args, '--project', user.project], { cwd: user.root })).json();

  test.each(['feed the levain', '발효종을 만들어줘', 'Sauerteig ansetzen'])(
    'its index is read in any language: %s',
    async (message) => {
      expect(await original('-j', '-L', 'auto', message)).toMatchObject([
        {
          skill: 'sourdough',
          source: 'project',
          confidence: expect.any(Number),
          path: join(user.project, 'skills/sourdough'),
        },
      ]);
    },
  );

  test('its flags work', async () => {
    expect(await original('-j', '-l')).toContainEqual(expect.objectContaining({ name: 'pdf', auto_activate: false }));
    expect(await original('-j', '-p')).toEqual([{ path: join(user.project, 'skills'), source: 'project' }]);
    expect(await original('-j', '-d', '-t', '5', 'feed the levain')).toEqual([]);
    expect((await user.run(['-g', 'skills', '-o', 'out.yaml'])).code).toBe(0);
    expect(Object.keys(parse(readFileSync(join(user.project, 'out.yaml'), 'utf8')).skills)).toHaveLength(3);
  });
});
