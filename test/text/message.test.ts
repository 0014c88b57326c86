import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readMessage } from '../../src/text/message.js';

const roleOf = (word, message) => readMessage(message).terms.find((term) => term.word === word)?.role;
const filler = 'The quarter went well for the northern office. '.repeat(12);

it.each([
  ['request', 'set up terraform here'],
  ['request', "I don't understand why terraform hangs"],
  ['request', "don't forget the terraform part"],
  ['request', "it doesn't work, terraform is not running"],
  ['request', "don't use ansible, use terraform"],
  ['request', 'open infra/main.terraform'],
  ['request', `${filler}Now write the terraform for it.`],
  ['refused', "don't use terraform, a script will do"],
  ['refused', 'do it without terraform'],
  ['refused', 'a script instead of terraform'],
  ['refused', 'no need to run terraform'],
  ['refused', 'this is not a terraform problem'],
  ['refused', '不要用 terraform'],
  ['quoted', 'tidy docs/terraform/notes.md'],
  ['quoted', 'bookmark https://example.com/terraform'],
  ['quoted', 'rename it to "terraform"'],
  ['pasted', 'sort these\n```\nterraform\n```'],
  ['pasted', 'count these\n2025-01-01 10:00 terraform ok'],
  ['background', `Summarise this. ${filler}They like terraform.`],
  [undefined, '/compact keep terraform'],
  [undefined, '<system-reminder>terraform</system-reminder> hello'],
  [undefined, '<task-notification>\n<summary>terraform'],
])('reads the word as %s in %j', (role, message) => expect(roleOf('terraform', message)).toBe(role));

it('reads both ends of a huge message, and knows that the tail is still in a fence', () => {
  const message = `check ansible\n${'x\n'.repeat(40_000)}\`\`\`\n${'y\n'.repeat(40_000)}puppet\n\`\`\`\nthen terraform`;
  expect(['ansible', 'puppet', 'terraform'].map((word) => roleOf(word, message))).toEqual([
    'request',
    'pasted',
    'request',
  ]);
});

it('takes any text, and its parts hold only that text', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 200 }), (raw) => {
      const { text, parts } = readMessage(raw);
      for (const word of parts.flatMap((part) => part.text.split(' '))) expect(text).toContain(word);
    }),
  );
});
