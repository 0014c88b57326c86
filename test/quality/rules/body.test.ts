import { expect, test } from 'vitest';
import { BODY, linesOf, ruleTests, SKILL, scored, shell } from './support.js';

test('a sound skill has no finding but that of its missing suite', () => {
  expect(scored(SKILL).findings.map(({ rule, points }) => [rule, points])).toEqual([['no-suite', 57.89]]);
});

ruleTests({
  'empty-section': {
    bad: ['## Returns', ['## Returns\n\n<!-- later -->', 0]],
    good: ['## Returns\n\n### Damaged\n\nRefund the parcel.'],
  },
  'empty-fence': { bad: [['```sh\n\n```', 0]], good: ['````md\n```\n```\n````'] },
  placeholder: {
    bad: ['TODO: customs forms', '- TBD'],
    good: ['```\nTODO: x\n```', 'Search the manifest for `TODO:` marks.'],
  },
  'dead-reference': {
    bad: [
      'See [rates](rates.md#zones).',
      'A line first.\nRead `references/zones.md` too.',
      shell('python scripts/label.py'),
      '![box](img/box.png)',
    ],
    good: [
      '[a](https://example.com/a.md) [b](#packing) [c](SKILL.md)',
      'Create `scripts/ship.sh` in the project.',
      '```md\n[a](b.md)\n```',
      '`[a](b.md)`',
    ],
  },
  filler: { bad: ['Always follow best practices.'], good: ['Check the tape carefully on every carton seam.'] },
  'repeated-instruction': {
    bad: ['Also, seal every seam of the carton with reinforced tape, as couriers stack parcels six high.'],
    good: ['Seal every seam of the crate with reinforced tape, because couriers stack parcels six high.'],
  },
  'keyword-line': {
    bad: [
      'Keywords: ship, post, send, mail, courier',
      'ship post send mail courier parcel box label tape stamp freight pallet carton',
    ],
    good: ['Pack glass, china, mirrors, lamps, frames, vases, bottles, jars and tiles twice.'],
  },
  'hidden-comment': {
    bad: [['<!--\nship post send mail courier\n\nparcel box label tape stamp freight pallet\n-->', 0]],
    good: ['<!-- prettier-ignore -->'],
  },
  contradiction: {
    bad: [
      'Always tape the lid.\nNever tape the lid.',
      '- Use tabs.\n- Do not use tabs.',
      'You must run the tests before committing. You must never run tests before committing.',
      'Always insure glass; never insure glass.',
      '- **Always** commit `a.lock`.\n- **Never** commit `a.lock`.',
      'Always insure the parcel with the courier.\nNever insure the parcel.',
    ],
    good: [
      'Always tape the lid.\nNever tape the label.',
      'Always insure the parcel.\nNever insure the parcel twice.',
      'Insure glass.\nIf the value is low, do not insure glass.',
      'Always commit `a.lock`. Never commit `b.lock`.',
      'If it is fragile:\n\n- Add foam padding.\n\nIf it is sturdy:\n\n- Do not add foam padding.',
      '```\nAlways tape the lid.\nNever tape the lid.\n```',
    ],
  },
  'vague-reference': {
    bad: ['## Customs\n\nRun the script.'],
    good: ['## Customs\n\nThe forms come from `forms.sh`. Run the script.'],
  },
  'ambiguous-pronoun': { bad: ['## Notes\n\nIt must be signed.'], good: ['## The waybill\n\nIt must be signed.'] },
  'incomplete-instruction': { bad: ['Then run:'], good: ['Then run:\n\n```sh\nlp label.pdf\n```'] },
  hedging: { bad: ['You might want to add foam.'], good: ['If it rattles, you might want to add foam.'] },
  'undeclared-tool': {
    bad: [shell('zint -o label.png')],
    good: [`Labels need zint 2.11.\n\n${shell('zint -o label.png')[0]}`, shell('cat <<END\nzint -o x\nEND')[0]],
  },
  'global-state': { bad: [shell('git config --global user.name a')], good: [shell('git config user.name a')[0]] },
  'not-repeatable': { bad: [shell('echo "A=1" >> ~/.bashrc')], good: [shell('echo done >> run.log')[0]] },
  'personal-path': {
    bad: ['The rates are in `/Users/mwong/rates.csv`.'],
    good: ['The rates are in `/home/user/rates.csv`.'],
  },
  'unpinned-version': { bad: [shell('npx labels@latest print')], good: [shell('docker build -t app:latest .')[0]] },
});

test('a contradiction is found in other languages', () => {
  expect(linesOf('contradiction', 'Pesa siempre la harina del pan.\n\nNunca pesa la harina del pan.')).toEqual([3]);
  expect(linesOf('contradiction', '必须核对房产证。\n\n不要核对房产证。')).toEqual([3]);
});

test('a reference must match in case, and a folder alone is not enough', () => {
  const text = `${SKILL}\nSee [zones](references/zone%20map.md).\n`;
  expect(linesOf('dead-reference', text, { 'parcels/references/zone map.md': 'x' })).toEqual([]);
  expect(linesOf('dead-reference', text, { 'parcels/references/Zone Map.md': 'x' })).toHaveLength(1);
});

test.each([
  ['invalid-frontmatter', 'name: parcels\ndescription: Packs parcels: all of them', [3]],
  ['missing-name', 'description: Packs parcels for the courier.', [1]],
  ['missing-description', 'name: parcels\ndescription:', [3]],
  ['vague-description', 'name: parcels\ndescription: A helpful skill for parcels.', [3]],
  ['vague-description', 'name: parcels\ndescription: Tunes violins, cellos and harps in concert halls.', [3]],
  ['stuffed-description', 'name: parcels\ndescription: "Packs parcels. Keywords: ship, post, send, mail"', [3]],
  ['no-scope', 'name: parcels\ndescription: Packs and labels parcels.', [3]],
  ['no-scope', 'name: parcels\ndescription: "Packs parcels. Keywords: box, tape, after, label, courier"', [3]],
  ['no-scope', 'name: parcels\ndescription: "Packs parcels. Triggers: box, tape, label, courier"', []],
  ['invalid-name', 'name: Par--cels', [2]],
  ['invalid-name', 'name: 包裹-2', []],
  ['name-mismatch', 'name: boxes', [2]],
  ['name-clash', 'name: helper', [2]],
  ['frontmatter-limit', `name: parcels\ndescription: ${'é'.repeat(1025)}`, [3]],
  ['frontmatter-limit', `name: parcels\ndescription: ${'😀'.repeat(1024)}\ncompatibility: ${'x'.repeat(501)}`, [4]],
  ['unknown-key', 'name: parcels\nauthor: me', [3]],
])('%s in frontmatter, case %#', (rule, frontmatter, lines) => {
  expect(linesOf(rule, `---\n${frontmatter}\n---\n${BODY}`)).toEqual(lines);
});

test('a sibling of the same name clashes', () => {
  expect(linesOf('name-clash', SKILL, { 'copy/SKILL.md': SKILL })).toEqual([2]);
});

test('a bare skill is told what it lacks, and scoring phrases do not supply it', () => {
  const bare = `${SKILL.slice(0, SKILL.indexOf('# Parcels'))}Tape the carton.\n\n\`\`\`sh\nlp parcel.pdf\nlp carton.pdf\nlpq -a\n\`\`\`\n`;
  const phrases = '\nDo not use it otherwise. If it fails, report the error. Verify the output.\n';
  for (const text of [bare, bare + phrases]) {
    expect(scored(text).findings.map(({ rule }) => rule)).toEqual(
      expect.arrayContaining(['thin-body', 'no-boundary', 'no-failure-path', 'no-verification']),
    );
  }
});

test('a long file costs by its lines and by its tokens', () => {
  const rows = Array.from({ length: 600 }, (_, index) => `parcel ${index} to zone ${index}`).join('\n');
  const text = `${SKILL}\n\`\`\`\n${rows}\n\`\`\`\n`;
  expect(linesOf('long-file', text)).toEqual([501]);
  expect(linesOf('over-budget', text)).toHaveLength(1);
});

test.each(['CLAUDE.md', 'AGENTS.md', '.cursorrules'])('%s needs no frontmatter', (name) => {
  expect(scored(BODY, {}, name).dimensions.structure?.score).toBe(100);
});
