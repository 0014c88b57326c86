import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCases } from '../../../src/routing/eval/cases.js';
import { saveCase } from '../../../src/routing/eval/save-case.js';
import { folderWith } from '../../support/files.js';

const fileWith = (content: string | Buffer) => join(folderWith({ 'cases.jsonl': content }), 'cases.jsonl');

test.each(['\n', '\r\n', '\r'])('adds a line, leaving the others and their %j as they were', (end) => {
  const old = `{ "message": "a",  "none": true }${end}${end}{"message":"b","expect":"x"}`;
  const path = fileWith(old);
  expect(saveCase(path, 'two\nlines', { reject: 'x' })).toEqual({ line: 4, updated: false });
  expect(readFileSync(path, 'utf8')).toBe(`${old}${end}{"message":"two\\nlines","reject":["x"]}${end}`);
});

test('a message that is there already is relabelled in place', () => {
  const path = fileWith('{"id":"mine","message":"a","expect":["x","y"],"note":"keep"}\n');
  expect(saveCase(path, ' a\n', { reject: 'x' })).toEqual({ line: 1, updated: true });
  const row = { id: 'mine', message: 'a', expect: ['y'], reject: ['x'], note: 'keep' };
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual(row);
});

test('a file in UTF-16 stays readable', () => {
  const path = fileWith(Buffer.from('\ufeff{"message":"café","none":true}\n', 'utf16le'));
  saveCase(path, 'thé', { expect: 'x' });
  expect(readCases(path).map(({ message }) => message)).toEqual(['café', 'thé']);
});

test.each(['[{"query":"a","should_trigger":true}]', '{\n"triggers": []\n}', '{"message":'])(
  'leaves %j alone',
  (text) => {
    const path = fileWith(text);
    expect(() => saveCase(path, 'b', { none: true })).toThrow(/one case a line.*cases\.jsonl:1/);
    expect(readFileSync(path, 'utf8')).toBe(text);
  },
);

test('eval can read the file after any run of saves', () => {
  const labels = fc.constantFrom({ expect: 'x' }, { expect: 'y' }, { reject: 'x' }, { none: true as const });
  const saves = fc.array(fc.tuple(fc.constantFrom('a', '"triggers"\u2028'), labels), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(saves, (all) => {
      const path = join(folderWith(), 'new/cases.jsonl');
      for (const [message, label] of all) saveCase(path, message, label);
      const cases = readCases(path);
      expect(cases.map(({ message }) => message)).toEqual([...new Set(all.map(([message]) => message))]);
      for (const each of cases) expect(each.expect.filter((name) => each.reject.includes(name))).toEqual([]);
    }),
    { numRuns: 25 },
  );
});
