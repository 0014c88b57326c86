import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/files.js';
import { SKILLS, skillsIn, UNRELATED, userWith } from '../support/user.js';

const lines = (...rows: unknown[]) =>
  rows.map((row) => `${typeof row === 'string' ? row : JSON.stringify(row)}\n`).join('');
const VAGUE = 'Why did my loaf come out flat?';

function withClaudeHistory() {
  const user = userWith({
    home: { ...skillsIn('.claude/skills'), '.claude/skills/idle/SKILL.md': '---\ndescription: Tune a harp.\n---\n' },
  });
  let rows = 0;
  const said = (content: unknown, more = {}) => ({
    type: 'user',
    uuid: `row-${rows++}`,
    cwd: user.project,
    message: { content },
    ...more,
  });
  const invoked = (skill: string) => ({
    type: 'assistant',
    message: { content: [{ type: 'tool_use', name: 'Skill', input: { skill } }] },
  });
  const first = [said(SKILLS.pdf.prompt), invoked('pdf')];
  writeFiles(user.home, {
    '.claude/projects/p/1.jsonl': lines(
      ...first,
      said([{ type: 'tool_result', content: SKILLS.sourdough.prompt }]),
      said([{ type: 'text', text: SKILLS.sourdough.prompt }], { isMeta: true }),
      said(`<task-notification>${SKILLS.sourdough.prompt}`),
      said('<command-name>/model</command-name>'),
      said('<command-message>pdf</command-message>\n<command-name>/pdf</command-name>'),
      said([{ type: 'text', text: VAGUE }, { type: 'image' }]),
      invoked('sourdough'),
      invoked('bundled'),
      '{"cut off',
    ),
    '.claude/projects/p/2-resumed.jsonl': lines(...first, said(SKILLS.kubernetes.prompt)),
    '.claude/projects/q/3.jsonl': lines(
      said(UNRELATED, { cwd: join(user.root, 'gone'), timestamp: '2020-01-01T00:00:00Z' }),
    ),
  });
  return user;
}

test('it counts suggestions and invocations, finds idle skills and both kinds of miss, and writes nothing', async () => {
  const { run, home } = withClaudeHistory();
  const stats = (await run(['stats', '--json'])).json();
  expect(stats).toMatchObject({ conversations: 3, prompts: 4, hinted: 2, neverFired: ['idle'] });
  expect(stats.skills.map(({ id, suggested, invoked, both }) => `${id} ${suggested} ${invoked} ${both}`)).toEqual([
    'pdf 1 2 1',
    'bundled 0 1 0',
    'kubernetes 1 0 0',
    'sourdough 0 1 0',
    'idle 0 0 0',
  ]);
  expect(stats.misses).toMatchObject([
    { kind: 'not-suggested', skill: 'sourdough', message: VAGUE },
    { kind: 'not-invoked', skill: 'kubernetes', message: SKILLS.kubernetes.prompt },
  ]);
  expect(stats.diagnostics).toMatchObject([{ code: 'broken-rows', line: 11 }]);
  expect(readdirSync(home)).toEqual(['.claude']);
});

test('docs/stats.md shows the report as it is', async () => {
  const { stdout } = await withClaudeHistory().run(['stats']);
  expect(readFileSync(join(__dirname, '../../docs/stats.md'), 'utf8')).toContain(`\n${stdout}\n`);
});

test.each([
  ['--project', '.'],
  ['--days', '30'],
])('%s %s narrows the prompts', async (...flags) => {
  expect((await withClaudeHistory().run(['stats', '--json', ...flags])).json().prompts).toBe(3);
});

test('eval reads the exported misses, and an export overwrites nothing', async () => {
  const { run } = withClaudeHistory();
  await run(['stats', '--export', 'misses.jsonl']);
  const { cases } = (await run(['eval', 'misses.jsonl', '--host', 'claude', '--json'])).json();
  expect(cases.map(({ pass }) => pass)).toEqual([false, true]);
  expect((await run(['stats', '--export', 'misses.jsonl'])).code).toBe(2);
});

test("it reads the other hosts' transcripts", async () => {
  const { run, home, project } = userWith({ project: skillsIn('.agents/skills') });
  const { prompt: text } = SKILLS.pdf;
  const item = (value: object) => ({ type: 'event_msg', payload: { type: 'item_completed', item: value } });
  const call = { id: 'g', type: 'gemini', toolCalls: [{ name: 'activate_skill', args: { name: 'pdf' } }] };
  writeFiles(home, {
    '.codex/sessions/2026/01/02/rollout-1.jsonl': lines(
      { type: 'session_meta', payload: { cwd: project } },
      { type: 'response_item', payload: { role: 'user', content: [{ text }] } },
      item({ type: 'UserMessage', content: [{ text }] }),
      item({ type: 'CommandExecution', parsed_cmd: [{ type: 'read', path: '.agents/skills/pdf/SKILL.md' }] }),
    ),
    '.gemini/tmp/p/.project_root': project,
    '.gemini/tmp/p/chats/session-1.jsonl': lines(
      { type: 'user', content: [{ text: '<session_context>…' }] },
      { type: 'user', content: [{ text }] },
      call,
      call,
    ),
    '.copilot/session-state/1/events.jsonl': lines(
      { type: 'session.start', data: { context: { cwd: project } } },
      { type: 'user.message', data: { content: text } },
      { type: 'skill.invoked', data: { name: 'pdf' } },
    ),
  });
  const { prompts, skills } = (await run(['stats', '--json'], { cwd: home })).json();
  expect([prompts, skills[0]]).toMatchObject([3, { id: 'pdf', suggested: 3, invoked: 3, both: 3 }]);
});

test('with no transcripts it says so', async () => {
  const { run } = userWith();
  expect(await run(['stats'])).toMatchObject({ code: 0, stdout: expect.stringContaining('No conversations') });
  expect((await run(['stats', '--host', 'cursor'])).code).toBe(2);
});
