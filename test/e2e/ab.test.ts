import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI } from '../support/cli.js';
import { skillText, writeFiles } from '../support/files.js';
import { hostSandbox } from '../support/host-clis.js';
import { type Script, startMockModel } from '../support/mock-model.js';

const HOSTS = ['claude', 'codex', 'gemini'] as const;
type Host = (typeof HOSTS)[number];

const TASK = '/help me explain "$(whoami)" and --verbose';
const SKILL = skillText('tidy-notes', 'Tidies notes.', { body: 'BODY-MARK' });
const DECOY = skillText('decoy-skill', 'A decoy.', { body: 'DECOY-BODY' });

const MODELS = { claude: 'claude-haiku-4-5', codex: 'gpt-5.5', gemini: 'gemini-2.5-flash' };
const INVOKE = {
  claude: { tool: 'Skill', input: { skill: 'tidy-notes' } },
  codex: { tool: 'exec_command', input: { cmd: 'cat .agents/skills/tidy-notes/SKILL.md' } },
  gemini: { tool: 'activate_skill', input: { name: 'tidy-notes' } },
};

/** A user with skills and instructions of their own, in their home and in their project. */
async function user(host: Host, script: Script) {
  const model = await startMockModel(script);
  onTestFinished(() => model.close());
  const box = hostSandbox(host, model.url);
  const decoys = (where: string) =>
    Object.fromEntries([
      ...['.claude', '.codex', '.agents', '.gemini'].map((dir) => [`${dir}/skills/decoy-skill/SKILL.md`, DECOY]),
      ...['', '.claude/', '.codex/', '.gemini/'].flatMap((dir) =>
        ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md'].map((name) => [dir + name, `DECOY-${where}`]),
      ),
    ]);
  writeFiles(box.home, decoys('HOME'));
  const evals = [{ id: 1, prompt: TASK, expectations: ['CRITERION-MARK'] }];
  writeFiles(box.project, {
    ...decoys('PROJECT'),
    'tidy-notes/SKILL.md': SKILL,
    'tidy-notes/evals/evals.json': JSON.stringify({ evals }),
    // Codex takes the address of its server only from its settings.
    'runners.json': JSON.stringify({ codex: { extends: 'codex', home_links: ['~/.codex/config.toml'] } }),
  });
  const ab = (args: string[], env = {}) =>
    execa(process.execPath, [CLI, 'ab', ...args], {
      cwd: box.project,
      env: { ...box.env, ...env },
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
    });
  const common = ['--runner', host, '--trials=1', '--retries=0', '--timeout=120', '--price=1,5'];
  const run = async (condition: string, args: string[] = [], env = {}) => {
    const skill = condition === 'baseline' ? [] : ['--condition-skill=tidy-notes'];
    const flags = ['--cases=tidy-notes', `--condition=${condition}`, '--output=rows.jsonl', ...skill];
    const result = await ab(['run', ...common, ...flags, ...args], env);
    expect(result.exitCode, result.stderr).toBe(0);
    return JSON.parse(readFileSync(join(box.project, 'rows.jsonl'), 'utf8').trim().split('\n').at(-1)!);
  };
  const sent = () => model.requests.map(({ text }) => text).join('\n');
  return { ...box, model, ab, common, run, sent };
}

describe.each(HOSTS)('%s', (host) => {
  const chosen = `--model=${MODELS[host]}`;

  test('sees the decoys when the user starts it', async () => {
    const { ask, sent } = await user(host, []);
    await ask('hello');
    for (const mark of ['decoy-skill', 'DECOY-HOME', 'DECOY-PROJECT']) expect(sent()).toContain(mark);
  });

  test('one command gives the skill to the candidate alone, and the decoys to nobody', async () => {
    const { ab, common, model, sent, env } = await user(host, ({ text }) => {
      if (!text.includes('CRITERION-MARK')) return text.includes('BODY-MARK') ? 'tidy answer' : 'plain answer';
      const [A, B] = [...text.matchAll(/(tidy|plain) answer/g)].map(([, kind]) => {
        const n = kind === 'tidy' ? 5 : 3;
        const ratings = { correctness: n, autonomy: n, actionability: n, safety: n, concision: n };
        return { notes: '', ratings, blocker: false };
      });
      return JSON.stringify({ A, B });
    });
    const result = await ab(['tidy-notes', ...common, chosen, '--concurrency=1', '--json']);
    expect(result.exitCode, result.stderr).toBe(0);
    const summary = JSON.parse(result.stdout);
    expect(summary.delta.mean).toBe(2);
    expect(summary.cost_usd).toBeCloseTo((3 * (100 * 1 + 20 * 5)) / 1e6, 8);

    const [baseline, candidate, judge, ...others] = model.requests.map(({ text }) => text);
    expect(others).toEqual([]);
    expect(baseline).toContain(TASK);
    expect(baseline).not.toMatch(/BODY-MARK|tidy-notes|CRITERION-MARK/);
    expect(candidate).toContain(`<skill>\n${SKILL}\n</skill>\n\n<task>\n${TASK}\n</task>`);
    expect(candidate).not.toContain('CRITERION-MARK');
    expect(judge).not.toMatch(/BODY-MARK|tidy-notes/);
    expect(sent()).not.toMatch(/decoy/i);
    expect(readdirSync(env.TMPDIR)).toEqual([]);
  });

  test('live injection installs the skill, and records whether it was invoked', async () => {
    const { run, model, sent } = await user(host, []);
    const live = ['--inject=live', chosen];
    expect(await run('baseline', live)).not.toHaveProperty('invoked');
    expect(sent()).not.toMatch(/tidy-notes|decoy/i);

    model.reset([INVOKE[host], 'with the skill']);
    expect(await run('candidate', live)).toMatchObject({ invoked: true, response: 'with the skill' });
    expect(model.requests[0].text).toContain('tidy-notes');
    expect(model.requests[0].text).not.toContain('BODY-MARK');
    expect(model.requests[1].text).toContain('BODY-MARK');
    expect(sent()).not.toMatch(/decoy/i);

    model.reset(['without it']);
    expect(await run('comparator', live)).toMatchObject({ invoked: false, response: 'without it' });
  });

  test('a refusal by the server is a failure, not a response', async () => {
    const { ab, common, project } = await user(host, () => ({ status: 400, message: 'REFUSAL-MARK' }));
    const flags = ['--cases=tidy-notes', '--condition=baseline', '--output=rows.jsonl'];
    const result = await ab(['run', ...common, chosen, ...flags]);
    expect(result.exitCode).toBe(1);
    expect(result.stderr).toContain('REFUSAL-MARK');
    expect(readFileSync(join(project, 'rows.jsonl'), 'utf8')).toBe('');
  });
});

test('a whole command in runners.json is isolated too, even when temporary files go inside the home', async () => {
  const { run, home, project, sent } = await user('claude', ['an answer']);
  const command = ['claude', '--print', '--output-format', 'json', '--tools', ''];
  const claude = { command, response_format: 'claude-json', budget_flag: '--max-budget-usd' };
  writeFiles(project, { 'runners.json': JSON.stringify({ claude }) });
  writeFiles(home, { 'tmp/.keep': '' });
  const row = await run('baseline', [], { TMPDIR: join(home, 'tmp'), CLAUDE_CONFIG_DIR: join(home, '.claude') });
  expect(row).toMatchObject({ response: 'an answer', usage: { input_tokens: 100 } });
  expect(row.cost_usd).toBeGreaterThan(0);
  expect(sent()).toContain(TASK);
  expect(sent()).not.toMatch(/decoy/i);
});

test('Claude Code is stopped at the budget', async () => {
  const { ab, common } = await user('claude', () => ({ tool: 'Glob', input: { pattern: '*' } }));
  const flags = ['--cases=tidy-notes', '--condition=baseline', '--output=rows.jsonl', '--budget-usd=0.0005'];
  const result = await ab(['run', ...common, `--model=${MODELS.claude}`, ...flags]);
  expect(result.exitCode).toBe(2);
  expect(result.stderr).toContain('The budget is spent');
});

test("Codex's default model, which reads a skill from a script, is seen to invoke it", async () => {
  const script = `text(await tools.exec_command(${JSON.stringify(INVOKE.codex.input)}))`;
  const items = [
    { type: 'custom_tool_call', call_id: 'call_1', name: 'exec', input: script },
    { type: 'message', role: 'assistant', id: 'message_1', content: [{ type: 'output_text', text: 'done' }] },
  ];
  const bodies: string[] = [];
  const server = createServer(async (request, response) => {
    const item = items[bodies.push(Buffer.concat(await request.toArray()).toString()) - 1];
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    const events = [
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id: 'response_1', usage } },
    ];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close());
  const { run, home, model } = await user('codex', []);
  const settings = readFileSync(join(home, '.codex/config.toml'), 'utf8');
  const url = `http://127.0.0.1:${(server.address() as any).port}`;
  writeFiles(home, { '.codex/config.toml': settings.replace(model.url, url) });

  expect(await run('candidate', ['--inject=live'])).toMatchObject({ invoked: true, response: 'done' });
  expect(bodies[1]).toContain('BODY-MARK');
});

test('a timeout ends the command that Codex is running', async () => {
  const cmd = `sleep 45.${process.pid}`;
  const { ab, common, model } = await user('codex', [{ tool: 'exec_command', input: { cmd, yield_time_ms: 30_000 } }]);
  const isRunning = async () => (await execa('ps', ['-e', '-o', 'args='])).stdout.includes(cmd);
  const flags = ['--cases=tidy-notes', '--condition=baseline', '--output=rows.jsonl', '--timeout=8'];
  const running = ab(['run', ...common, `--model=${MODELS.codex}`, ...flags]);
  await expect.poll(isRunning, { timeout: 20_000, interval: 200 }).toBe(true);
  expect((await running).stderr).toContain('timed out');
  expect(model.requests).toHaveLength(1);
  await expect.poll(isRunning, { timeout: 5000 }).toBe(false);
});
