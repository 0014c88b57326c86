import fc from 'fast-check';
import { expect, it } from 'vitest';
import { WordList } from '../../src/routing/store/numbers.js';
import { Vocabulary } from '../../src/routing/store/vocabulary.js';
import { factsOf, listedTerms } from '../../src/text/lexicon.js';
import { comparable, hasPhrase } from '../../src/text/phrases.js';
import { termOf, termsOf } from '../../src/text/terms.js';
import { wordsOf } from '../../src/text/words.js';

it.each([
  ['C++20, C#. and ASP.NET', ['c++', '20', 'c#', 'and', 'asp', '.net']],
  ['example.net or .net', ['example', 'net', 'or', '.net']],
  ["Don’t touch the user's cafe\u0301", ["don't", 'touch', 'the', 'user', 'café']],
  ['写周报的ＰＤＦ', ['写周', '周报', 'pdf']],
  ['サーバーの議事録を', ['サーバ', '議事', '事録']],
])('splits %j', (text, words) => expect(wordsOf(text)).toEqual(words));

it.each([
  ['debug', 'I need to debug this', true],
  ['debug', 'the debugger, debugging and debug_mode', false],
  ['c++', 'is it C++?', true],
  ['c++', 'c++20', true],
  ['c', 'C++ and C#', false],
  ['c#', 'port to C#.', true],
  ['.net', 'ASP.NET Core', true],
  ['.net', 'example.net', false],
  ['caf', 'a café', false],
  ['café', 'a CAFE\u0301.', true],
  ['root cause', 'the root-cause', true],
  ['周报', '帮我写周报吧', true],
  ['pdf', 'このPDFを', true],
  ['설득', '고객을 설득하려면', true],
  ['득', '설득', false],
])('%j in %j is %s', (phrase, text, found) => expect(hasPhrase(comparable(text), comparable(phrase))).toBe(found));

it.each([
  ['deploy', 'deployment'],
  ['debugging', 'debug'],
  ['optimise', 'optimizing'],
  ['résumés', 'resume'],
])('%s and %s share a term', (a, b) => expect(termOf(a)).toBe(termOf(b)));

it('finds every row of the lexicon, and nothing else', () => {
  expect(listedTerms().filter((term) => !factsOf(term).listed)).toEqual([]);
  expect(['', '!', 'zzzzzz', 'aaaaaq'].some((term) => factsOf(term).listed)).toBe(false);
});

it("numbers the same terms on the build's fast path as the tokeniser gives", () => {
  const piece = fc.constantFrom(
    'a',
    'net',
    'NET',
    'Debug',
    'c',
    'tests',
    "'s",
    "n't",
    '++',
    '#',
    '.',
    ' ',
    ' ',
    '-',
    'é',
    '周报',
    '42',
    '→',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const text = pieces.join('');
      const vocabulary = new Vocabulary();
      const ids = new WordList();
      vocabulary.read(text, ids);
      expect([...ids.words.subarray(0, ids.length)].map((id) => vocabulary.textOf(id))).toEqual(termsOf(text));
    }),
    { numRuns: 3000 },
  );
});
