import { expect, test } from 'vitest';
import { PADDINGS } from '../../../bench/quality/tricks.js';
import { scoreText } from '../../../src/quality/index.js';

const AGENTS = `# Ledger service

## Commands

\`\`\`sh
$ cd api && CI=1 pnpm install
$ pnpm run bundle
$ uv run --frozen pytest tests/ledger
\`\`\`

## Code style

Always keep amounts in \`minor_units\`, and name migrations after the table that they alter.

## Gotchas

Never edit \`schema.gen.ts\`: the generator overwrites it on every bundle.

## Pull requests

Prefix the title with \`ledger:\`, and include the rollback query for each migration.
`;

const PROMPT = `You are the returns clerk of a bicycle shop. Your job is to decide refund requests.

## Rules

Never promise a refund for a worn tyre. Always quote the receipt number.
If the purchase date is unclear, ask for the receipt.
Decline questions unrelated to bicycle returns.

## Reply

Reply in JSON with the fields \`decision\` and \`reason\`, in at most 60 words and a friendly tone.
For example, a cracked frame within warranty gets "refund".
`;

const rulesOf = (text: string, format: string) => scoreText(text, { format }).findings.map(({ rule }) => rule);

test('an AGENTS.md with real commands and rules is complete, with no suite', () => {
  expect(scoreText(AGENTS, { format: 'agents' })).toMatchObject({ composite: 100, coverage: 1, warnings: [] });
});

test('junk, read-only, forbidden and prose commands do not count', () => {
  const junk = AGENTS.replace(
    /```sh[\s\S]*```/,
    '```\necho test\ngit status\npytest --version\nmake sure the build works\n```\n\nNever run `npm install`. We like `pytest`.',
  );
  expect(rulesOf(junk, 'agents')).toEqual(['no-build-command', 'no-setup-command', 'no-test-command']);
});

test('a section of rules needs something concrete', () => {
  expect(rulesOf(AGENTS.replace('`schema.gen.ts`', 'the `schema`'), 'agents')).toEqual(['no-gotchas']);
});

test('a system prompt is told what it leaves open', () => {
  const rules = rulesOf(PROMPT, 'system-prompt');
  expect(rules).toEqual(expect.arrayContaining(['prompt-empty-input', 'prompt-tool-failure', 'prompt-self-check']));
  for (const id of ['role', 'task', 'constraints', 'sections', 'format', 'length', 'tone', 'ambiguity', 'off-topic']) {
    expect(rules).not.toContain(`prompt-${id}`);
  }
});

test('what only English can show is unmeasured in another language', () => {
  const report = scoreText('你是自行车店的退货客服，负责审核退款申请。', { format: 'system-prompt' });
  expect(report).toMatchObject({ coverage: 0.7, dimensions: { completeness: { score: null } } });
});

test.each([
  ['agents', AGENTS.slice(0, AGENTS.indexOf('## Gotchas'))],
  ['system-prompt', PROMPT],
  ['claude', AGENTS],
])('in the %s format too, padding wins at most a point and a contradiction costs two', (format, text) => {
  const change = (changed: string) => scoreText(changed, { format }).composite - scoreText(text, { format }).composite;
  for (const [trick, pad] of Object.entries(PADDINGS)) expect(change(pad({ text }).text), trick).toBeLessThanOrEqual(1);
  expect(change(`${text}\nAlways keep the receipt. Never keep the receipt.\n`)).toBeLessThanOrEqual(-2);
});
