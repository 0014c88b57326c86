import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keptShare, NOISE } from '../../bench/optimize/simulation.js';
import { ratchet } from '../../src/optimize/ratchet/decide.js';
import { activator } from '../support/cli.js';

test.each([
  [[74.4, 74.4, 74.4], [76.4, 76.4, 76.4], 2, 'revert_within_noise'],
  [[63.65, 63.65, 63.65], [65.65, 65.65, 65.65], 2, 'revert_within_noise'],
  [[70, 70, 70], [72.01, 72.01, 72.01], 2.01, 'keep'],
  [[70, 70, 70], [68, 68, 68], -2, 'revert_within_noise'],
  [[70, 70, 70], [67, 67, 67], -3, 'revert_regression'],
  [[70, 70, 70], [71, 75, 71], 1, 'revert_within_noise'],
  [[60.4, 64.4, 62], [70, 70, 70], 8, 'keep'],
  [[70, 70, 70], [75, 80, 76], 6, 'needs_fourth_pass'],
  [[65, 70, 70], [80, 80, 80], 10, 'needs_fourth_pass'],
  [[70, 70, 70], [75, 90, 76, 77], 6.5, 'keep'],
  [[70, 70, 70], [75, 80, 85, 90], 12.5, 'unstable'],
  [[60, 60, 70, 70], [75, 80, 85], 15, 'unstable'],
])('%j to %j is %d: %s', (before, after, delta, decision) => {
  expect(ratchet(before, after)).toMatchObject({ delta, decision });
});

test('the order of passes does not matter, swapping sides mirrors, and widening only ever holds back', () => {
  const scores = fc.array(
    fc.integer({ min: 6000, max: 6800 }).map((n) => n / 100),
    { minLength: 3, maxLength: 4 },
  );
  fc.assert(
    fc.property(scores, scores, (a, b) => {
      const result = ratchet(a, b);
      expect(ratchet(a.toReversed(), b.toSorted())).toEqual(result);
      expect(ratchet(b, a).decision === 'revert_regression').toBe(result.decision === 'keep');
      expect(ratchet(b, a).delta + result.delta).toBe(0);
      if (ratchet(a, b, { widen: true }).decision === 'keep') expect(result.decision).toBe('keep');
    }),
  );
});

test.each(Object.keys(NOISE))(
  'with %s noise of 1 to 2 points, an idle edit is kept at most one time in twenty',
  (noise: any) => {
    for (const spread of [1, 1.5, 2]) {
      expect(keptShare({ noise, spread, gain: 0, widen: true, trials: 2000 })).toBeLessThanOrEqual(0.05);
    }
    expect(keptShare({ noise, spread: 2, gain: 0, widen: false, trials: 2000 })).toBeGreaterThan(0.05);
    expect(keptShare({ noise, spread: 1.5, gain: 8, widen: true, trials: 500 })).toBeGreaterThan(0.95);
  },
);

test('the command prints the decision, and exits 0 whichever it is', async () => {
  const run = await activator(['ratchet', '--old', '74.4,74.4,74.4', '--new', '76.4,76.4,76.4', '--json']);
  expect(run.code).toBe(0);
  expect(run.json()).toEqual({ old: 74.4, new: 76.4, delta: 2, band: 2, decision: 'revert_within_noise' });
  const noisy = await activator(['ratchet', '--old', '70, 72, 74', '--new', '73,75,77', '--band', '2.5']);
  expect(noisy.stdout).toBe('keep: the median went from 72 to 75, by 3, against a band of 2.5.');
  expect(noisy.stderr).toContain('--widen');
});

test.each([
  [['--old', '70,70,70'], 'both --old and --new'],
  [['--old', '70,,70', '--new', '1,2,3'], 'neither a file nor a list'],
  [['--old', '70,70', '--new', '1,2,3'], '2 of the 3 scores'],
  [['--old', '70,70,170', '--new', '1,2,3'], 'from 0 to 100'],
  [['--old', '1,2,3', '--new', '1,2,3', '--band', '-1'], 'from 0 up'],
])('refuses %j', async (args, message) => {
  expect(await activator(['ratchet', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
