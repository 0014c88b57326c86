import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { ratings, SKILL } from '../optimize/scripted.js';
import { CLI } from '../support/cli.js';
import { writeFiles } from '../support/files.js';
import { hostSandbox } from '../support/host-clis.js';
import { startMockModel } from '../support/mock-model.js';

test('with Claude Code as the provider, a skill is rated live', async () => {
  const verdict = { notes: 'Fine', ratings: { intent: 5, quality: 5, restraint: 5 }, blocker: false };
  const mock = await startMockModel(({ text }) => {
    if (text.includes('You rate a skill')) return ratings(8);
    if (text.includes('You rate responses')) return JSON.stringify({ A: verdict, B: verdict });
    const unread = text.includes('Cleans messy CSV') && !text.includes('Read the header row');
    return unread ? { tool: 'Skill', input: { skill: 'csv-cleaner' } } : 'Done';
  });
  onTestFinished(() => mock.close());
  const { project, env } = hostSandbox('claude', mock.url);
  writeFiles(project, { 'csv-cleaner/SKILL.md': SKILL, 'csv-cleaner/test-prompts.json': '[{"prompt": "Tidy a.csv"}]' });

  const args = [CLI, 'rate', 'csv-cleaner', '--provider', 'claude', '--budget-usd', '1', '--json'];
  const report = JSON.parse((await execa(process.execPath, args, { cwd: project, env, extendEnv: false })).stdout);
  expect(report).toMatchObject({ tier: 'live', downgrades: [], runner: 'claude', score: 79.38 });
  expect(report.passes[0].evidence.behavior).not.toContain('not invoked');
  expect(report.usage.inputTokens).toBe(100 * mock.requests.length);
  expect(report.usage.costUsd).toBeGreaterThan(0);
});
