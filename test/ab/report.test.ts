import { expect, test } from 'vitest';
import { renderReport } from '../../src/ab/index.js';

function page(text: string): string {
  const trial = (condition: string) => ({ case_id: text, trial: 1, condition }) as any;
  const both = ['baseline', 'candidate'];
  return renderReport({
    title: text,
    suite: {
      cases: [{ id: text, category: text, prompt: text, risk: 'low', criteria: [text] }],
      rubric: { weights: { [text]: 1 }, must_not_regress: [text] },
    },
    responses: both.map((name) => ({ ...trial(name), runner: text, response: text, cost_usd: 0.5, invoked: true })),
    scores: both.map((name, index) => ({ ...trial(name), [text]: 4 - index, blocker: true, notes: text, judge: text })),
  });
}

test('no text from a model or a suite changes the markup', () => {
  const tags = (html: string) => html.match(/<[^>]*>/g);
  const html = page('"\'></pre></title><script>alert(1)</script><img src=x>&amp;');
  expect(tags(html)).toEqual(tags(page('harmless')));
  expect(html).toContain('&#60;img src=x&#62;&#38;amp;');
});

test('the page stands alone, and shows the verdict, the plot and both responses', () => {
  const html = page('harmless');
  expect(html).not.toMatch(/<script|<link|src=|url\(|href="[^#]|NaN|undefined/);
  for (const part of ['Verdict: inconclusive', 'Release gate: failed', '<svg', 'at least $1.0000', 'skill invoked']) {
    expect(html).toContain(part);
  }
  expect(html.match(/<article/g)).toHaveLength(2);
});
