import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { splitClauses } from '../../src/skills/clauses.js';
import { parseSkill } from '../../src/skills/parse.js';

const parse = (text) => parseSkill(text, 'folder', () => {});

it('reads back any description that a YAML library wrote, in every style', () => {
  const style = fc.constantFrom('PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE', 'BLOCK_FOLDED', 'BLOCK_LITERAL');
  const word = fc.oneof(
    fc.string({ unit: 'grapheme', minLength: 1, maxLength: 6 }),
    fc.constantFrom('a: b', '#x', '---', '"q"', "it's", '[', 'true'),
  );
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 30 }), style, (words, defaultStringType) => {
      const description = words.join(' ').trim();
      fc.pre(description !== '');
      const skill = parse(
        `---\n${stringify({ name: 'x', description }, { defaultStringType, defaultKeyType: 'PLAIN' })}---\nBody`,
      );
      expect(skill).toMatchObject({ description, body: 'Body', frontmatterState: 'valid' });
    }),
    { numRuns: 300 },
  );
});

it('gives strings, and the line on which the body starts, whatever the text', () => {
  const line = fc.oneof(
    fc.string(),
    fc.constantFrom(
      '---',
      'name: a',
      'description:',
      '  - x',
      '\tk: v',
      'name: [',
      'x: &a [*a]',
      'description: *a',
      '<!--',
      '-->',
    ),
  );
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      const text = `---\n${lines.join('\n')}`;
      const { name, description, body, bodyLine } = parse(text);
      expect([typeof name, typeof description]).toEqual(['string', 'string']);
      if (body)
        expect(
          text
            .split('\n')
            .slice(bodyLine - 1)
            .join('\n'),
        ).toBe(body);
    }),
    { numRuns: 500 },
  );
});

it.each([
  ['name: 007\ndescription: Spy.', { name: '007' }],
  ['x: &d Shared text.\ndescription: *d', { description: 'Shared text.' }],
  ['description: Sorts mail.  # to do', { description: 'Sorts mail.' }],
  ['description:Tight.', { description: 'Tight.' }],
  ['  name: in\n  description: Indented.', { name: 'in', description: 'Indented.' }],
  ['{"name": "j", "description": "As JSON."}', { name: 'j', description: 'As JSON.' }],
])('reads %j', (header, wanted) => expect(parse(`---\n${header}\n---\n`)).toMatchObject(wanted));

it.each([
  ['Edit PDFs. Do not use for Word files.', ['Edit PDFs'], ['Do not use for Word files.']],
  ['Edit PDFs, but not scans.', ['Edit PDFs,'], ['but not scans.']],
  ['Edit PDFs. For slides, use pptx instead.', ['Edit PDFs'], ['For slides, use pptx instead.']],
  ['Use this instead of grep.', ['Use this instead of grep.'], []],
  ['Use when told "not for me".', ['Use when told "not for me".'], []],
])('parts %j into what is wanted and what is not', (text, wanted, unwanted) => {
  expect(splitClauses(text)).toEqual({ wanted, unwanted });
});
