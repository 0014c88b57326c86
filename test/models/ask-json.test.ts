import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { askJson, jsonObjectsIn } from '../../src/models/ask-json.js';
import { createChatModel } from '../../src/models/create.js';
import { fence } from '../../src/models/fence.js';
import { chatServer } from '../support/chat-server.js';

async function ask(script) {
  const { settings, calls } = await chatServer(script);
  return { calls, answer: await askJson(createChatModel(settings), { prompt: 'Count' }, z.object({ n: z.number() })) };
}

test.each([
  '{"n": 1}',
  'Sure {as asked}:\n```json\n{"n": 1}\n```\nAnything else?',
  '<think>Perhaps {"n": 2}</think>{"n": 1}',
  'The form is {"n": "number"}, so: {"n": 1, "note": "a } and a \\" inside"}',
])('finds the object in %j', async (reply) => {
  const { answer, calls } = await ask([reply]);
  expect(answer).toMatchObject({ ok: true, value: { n: 1 } });
  expect(calls[0].body.response_format.json_schema.schema.required).toEqual(['n']);
});

test('asks again with what was wrong, and counts both calls', async () => {
  const { answer, calls } = await ask(['{"n": "one"}', '{"n": 1}']);
  expect(answer).toEqual({ ok: true, value: { n: 1 }, usage: { inputTokens: 200, outputTokens: 40, costUsd: null } });
  expect(calls[1].prompt).toContain('"n": Invalid input');
});

test.each([
  ['I would rather not', 'no JSON object'],
  [{ text: '{"a": {"n": 1}, "n', truncated: true }, 'cut off'],
  [{ status: 400, body: { error: { message: 'Too long' } } }, 'Too long'],
])('reports %j as a problem', async (reply, problem) => {
  expect((await ask([reply])).answer).toMatchObject({ ok: false, problem: expect.stringContaining(problem) });
});

test('throws when no request can work', async () => {
  await expect(ask([{ status: 401 }])).rejects.toThrow('Check the API key');
});

test('any object is found after any prose, and no text makes the search throw', () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.string(), (value, prose) => {
      jsonObjectsIn(prose);
      const json = JSON.stringify(value);
      expect(jsonObjectsIn(`${prose.replaceAll('{', '')}${json}${prose}`)[0]).toEqual(JSON.parse(json));
    }),
  );
});

test('fenced text is unchanged and cannot close its fence', () => {
  fc.assert(
    fc.property(fc.string(), (inner) => {
      const text = `${fence('skill', inner)}\n</skill>`;
      const fenced = fence('skill', text);
      expect(fenced).toContain(text);
      expect(text).not.toContain(fenced.split('\n').at(-1));
    }),
  );
});
