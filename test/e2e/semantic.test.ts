import { cpSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { beforeAll, expect, test } from 'vitest';
import { createRouter } from '../../src/index.js';
import { readCases } from '../../src/routing/eval/cases.js';
import { activator, CLI } from '../support/cli.js';
import { FIXTURES, folderWith, ROOT, skillText, writeFiles } from '../support/files.js';

const cache = folderWith();
process.env.XDG_CACHE_HOME = cache;
const cwd = folderWith();
const options = { cwd, skills: ['skills'] };
/** Where nothing listens, so that any download fails. */
const OFFLINE = { HF_ENDPOINT: 'http://127.0.0.1:1' };
/** The example in docs/semantic.md. */
const [, EXAMPLE = ''] = /activator explain "(.*)"/.exec(readFileSync(join(ROOT, 'docs/semantic.md'), 'utf8'))!;

beforeAll(async () => {
  cpSync(join(FIXTURES, 'prompts/skills'), join(cwd, 'skills'), { recursive: true });
  expect(createRouter(options).suggest(EXAMPLE)).toEqual([]);
  const { code, stdout, stderr } = await activator(['index', './skills', '--semantic', '--yes'], { cwd });
  expect(code, stderr).toBe(0);
  expect(stdout).toContain('16 skills embedded with Xenova/all-MiniLM-L6-v2');
});

test('the file is small, and doctor finds nothing wrong with it', async () => {
  expect(statSync(join(cwd, 'skills/INDEX.vectors')).size).toBeLessThan(4 * 2 ** 20);
  const { diagnostics } = (await activator(['doctor', '--json', '--skills', 'skills'], { cwd })).json();
  expect(diagnostics.filter(({ code }) => /vectors|embedding/.test(code))).toEqual([]);
});

test('a machine with no model ranks first by meaning what words miss', async () => {
  const env = { XDG_CACHE_HOME: folderWith(), ...OFFLINE };
  const [top] = (await activator(['explain', EXAMPLE, '--json'], { cwd, env })).json();
  expect(top).toMatchObject({ skill: 'sql-tuning' });
  expect(top.matches).toContainEqual(expect.objectContaining({ type: 'meaning', points: 0 }));
});

test('both ways find at least as much as words do', async () => {
  const cases = readCases(join(FIXTURES, 'prompts/cases.jsonl')).filter((each) => each.expect.length > 0);
  const found = async (suggest) =>
    (await Promise.all(cases.map(({ message }) => suggest(message)))).filter((suggestions, i) =>
      suggestions.some(({ skill }) => cases[i]!.expect.includes(skill)),
    ).length;
  const [lexical, semantic] = [createRouter({ skills: [join(FIXTURES, 'prompts/skills')] }), createRouter(options)];
  const byWords = await found((message) => lexical.suggest(message));
  expect(await found((message) => semantic.suggest(message))).toBeGreaterThanOrEqual(byWords);
  expect(await found((message) => semantic.suggestAsync(message))).toBeGreaterThanOrEqual(byWords);
});

test('the full model is not misled by a word in another sense', async () => {
  const [first, second] = await createRouter({ ...options, threshold: 0 }).suggestAsync('this SELECT takes a minute');
  expect(first!.skill).toBe('sql-tuning');
  expect(first!.confidence - second!.confidence).toBeGreaterThan(0.5);
});

test('the MCP server has the full model read the message', async () => {
  const client = new Client({ name: 'test', version: '1' });
  const env = { XDG_CACHE_HOME: cache, HOME: process.env.HOME!, ...OFFLINE };
  const args = [CLI, 'mcp', '--skills', 'skills'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, cwd }));
  const { structuredContent } = await client.callTool({ name: 'suggest_skills', arguments: { message: EXAMPLE } });
  await client.close();
  const router = createRouter(options);
  const [full] = await router.suggestAsync(EXAMPLE);
  expect((structuredContent as any).suggestions[0]).toMatchObject({
    skill: 'sql-tuning',
    confidence: full!.confidence,
  });
  expect(full!.confidence).not.toBe(router.explain(EXAMPLE)[0]!.confidence);
});

test('a new skill is embedded alone, with no network', async () => {
  writeFiles(cwd, { 'skills/garden/SKILL.md': skillText('garden', 'Advises on growing vegetables and flowers.') });
  const { vectors } = (await activator(['index', '--semantic', '--json'], { cwd, env: OFFLINE })).json();
  expect(vectors).toMatchObject([{ embedded: 1 }]);
  const ranker = createRouter({ ...options, threshold: 0 });
  expect((await ranker.suggestAsync('when do I plant tomatoes'))[0]?.skill).toBe('garden');
});

test('a model can come from a folder, and a failed download says so', async () => {
  const models = join(cache, 'skill-activator/embedding/models');
  cpSync(join(models, 'Xenova/all-MiniLM-L6-v2'), join(cwd, 'model'), { recursive: true });
  rmSync(models, { recursive: true });
  const index = (model: string) =>
    activator(['index', '--semantic', '--embedding-model', model], { cwd, env: OFFLINE });
  expect(await index('Xenova/all-MiniLM-L6-v2')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cannot be downloaded'),
  });
  expect((await index('./model')).code).toBe(0);
});
