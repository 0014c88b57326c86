import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createChatModel } from '../../src/models/create.js';
import { writeFiles } from '../support/files.js';
import { hostSandbox } from '../support/host-clis.js';
import { startMockModel } from '../support/mock-model.js';

describe.each(['claude', 'codex'] as const)('%s as a chat model', (provider) => {
  async function setUp(script) {
    const mock = await startMockModel(script);
    const { home, env } = hostSandbox(provider, mock.url);
    for (const name of new Set([...Object.keys(process.env), ...Object.keys(env)])) vi.stubEnv(name, env[name]);
    onTestFinished(async () => {
      vi.unstubAllEnvs();
      await mock.close();
    });
    return { mock, home, model: createChatModel({ provider, retries: 0, cwd: home }) };
  }

  test("answers with no tool, and runs none of the user's hooks or servers", async () => {
    const { mock, home, model } = await setUp(['Four']);
    const ran = join(home, 'ran');
    const hooks = JSON.stringify({
      hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: `touch "${ran}"` }] }] },
    });
    writeFiles(home, {
      '.claude/settings.json': hooks,
      '.claude/CLAUDE.md': 'PRIVATE-MEMORY',
      '.claude.json': JSON.stringify({ mcpServers: { mine: { command: 'touch', args: [ran] } } }),
      '.codex/hooks.json': hooks,
      'notes.txt': 'PRIVATE-NOTES',
    });
    appendFileSync(join(home, '.codex/config.toml'), `[mcp_servers.mine]\ncommand = "touch"\nargs = ["${ran}"]\n`);

    const reply = await model.complete({ system: 'Be a calculator', prompt: 'Two and two? See @~/notes.txt' });
    expect(reply).toMatchObject({ text: 'Four', inputTokens: 100, outputTokens: 20 });
    expect(reply.costUsd).toEqual(provider === 'claude' ? expect.any(Number) : null);
    expect(mock.requests).toHaveLength(1);
    const [{ body, text }] = mock.requests;
    expect([body, ...(body.input ?? [])].flatMap(({ tools = [] }) => tools)).toEqual([]);
    expect(text).toContain('Be a calculator');
    expect(text).toContain('Two and two?');
    expect(text).not.toContain('PRIVATE');
    expect(existsSync(ran)).toBe(false);
  });

  test('passes on why it failed', async () => {
    const { model } = await setUp(() => ({ status: 400, message: 'No such model here' }));
    await expect(model.complete({ prompt: 'Hi' })).rejects.toThrow('No such model here');
  });
});
