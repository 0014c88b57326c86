import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRouter } from '../../../src/routing/create.js';
import { CLOSE, contestsOf, LARGEST_GROUP, overlapOf, probesOf } from '../../../src/routing/eval/overlap.js';

const skills = [
  { name: 'bread', path: '/bread', description: 'Bakes bread.', use_cases: ['a loaf from the oven'] },
  { name: 'pizza', path: '/pizza', description: 'Stretches pizza.', keywords: ['oven', 'stone'] },
  { name: 'invoices', path: '/invoices', description: 'Drafts invoices.' },
  { name: 'kiln', path: '/kiln', description: 'Fires pots.', keywords: ['oven'], auto_activate: false },
];

function contests(cases: { message: string; expect: string[] }[]) {
  const ranker = createRouter({ skills, threshold: CLOSE });
  const labelled = cases.map((each) => ({ id: '', reject: [], ...each }));
  return probesOf(ranker.skills, labelled).flatMap((probe) => contestsOf(probe, ranker));
}

test("finds the skill that contests another's use case, and leaves the others out", () => {
  expect(contests([])).toMatchObject([{ message: 'a loaf from the oven', owner: '/bread', rival: '/pizza' }]);
  expect(overlapOf(contests([])).groups).toEqual([['/bread', '/pizza']]);
});

test('a saved case is taken by a skill that it does not expect, and only by such a one', () => {
  expect(contests([{ message: 'stone', expect: ['bread'] }])[1]).toMatchObject({ rival: '/pizza', taken: true });
  expect(contests([{ message: 'stone', expect: ['bread', 'pizza'] }])).toHaveLength(1);
});

test.each(['default', 'classic'] as const)(
  'the %s profile finds the same contests as by ranking every skill',
  (profile) => {
    const at = (threshold: number) => {
      const ranker = createRouter({ skills: ['test/fixtures/prompts/skills'], cache: false, profile, threshold });
      const mixed = ranker.skills.map(({ name, description }, i, all) => ({
        id: name,
        message: `${description} ${all.at(i - 1)?.description}`,
        expect: [name],
        reject: [],
      }));
      return probesOf(ranker.skills, mixed).flatMap((probe) => contestsOf(probe, ranker));
    };
    expect(at(CLOSE).length).toBeGreaterThan(5);
    expect(at(CLOSE)).toEqual(at(0));
  },
);

test('no contest is lost, and each rival is in one small group', () => {
  const contest = fc
    .record({ owner: fc.nat(25), rival: fc.nat(25), taken: fc.boolean() })
    .filter(({ owner, rival }) => owner !== rival)
    .map(({ owner, rival, taken }) => ({ message: '', owner: `${owner}`, rival: `${rival}`, confidence: 0.5, taken }));
  fc.assert(
    fc.property(fc.array(contest, { maxLength: 80, size: 'max' }), (all) => {
      const { groups, rivalries } = overlapOf(all);
      expect(rivalries.flatMap((each) => each.contests)).toHaveLength(all.length);
      expect(groups.flat().sort()).toEqual([...new Set(all.flatMap(({ owner, rival }) => [owner, rival]))].sort());
      expect(groups.filter(({ length }) => length > LARGEST_GROUP)).toEqual([]);
    }),
  );
});
