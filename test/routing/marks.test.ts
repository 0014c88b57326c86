import fc from 'fast-check';
import { expect, test } from 'vitest';
import { markerOf } from '../../src/routing/marks.js';

const marked = (message: string, ...matches: [type: string, term: string, points?: number][]) =>
  markerOf(message)(matches.map(([type, term, points = 0]) => ({ type, term, points }))).map(
    ({ start, end, bearing }) => `${bearing} ${message.slice(start, end)}`,
  );

test('marks each form of a matched word, and no word that merely holds it', () => {
  expect(marked('Deploying the redeploy deploys', ['keyword', 'deploy'])).toEqual(['for Deploying', 'for deploys']);
  expect(marked('fix the kuberentes pod', ['typo', 'kuberentes → kubernetes'])).toEqual(['for kuberentes']);
  expect(marked('review it', ['pattern', 'review.*diff'])).toEqual([]);
});

test('a word that is turned down counts against, though it earned points', () => {
  expect(marked("don't commit", ['negated', 'commit'], ['exact', 'commit', 3])).toEqual(['against commit']);
  expect(marked('commit', ['keyword', 'commit'], ['body', 'commit'])).toEqual(['for commit']);
});

test('keeps its place where normalising changes the length', () => {
  const message = 'ﬁx… 🙂 cafe\u0301 ＰＤＦ 数据库';
  expect(marked(message, ['keyword', 'café pdf'], ['keyword', '数据库'])).toEqual([
    'for cafe\u0301',
    'for ＰＤＦ',
    'for 数据库',
  ]);
});

test('marks are in order, apart, and inside any message', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 40 }), fc.string({ unit: 'grapheme' }), (a, b) => {
      const message = `${a} ${b}½`;
      const marks = markerOf(message)([{ type: 'name', term: message, points: 0 }]);
      const edges = [0, ...marks.flatMap(({ start, end }) => [start, end]), message.length];
      expect(edges).toEqual([...edges].sort((x, y) => x - y));
    }),
  );
});
