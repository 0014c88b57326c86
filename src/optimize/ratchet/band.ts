import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { mean, round2 } from './passes.js';

export const DEFAULT_BAND = 2;
/** The aim is to keep at most 5% of idle edits. At 0.95, noise that is flatter than a bell curve gets past that. */
const CONFIDENCE = 0.975;

/** The variance of the median of n normal draws, in units of one draw's. Past the table, the large-sample value. */
function medianVariance(n: number): number {
  return [1, 0.5, 0.449, 0.298][n - 1] ?? Math.PI / (2 * n);
}

/**
 * How far apart two medians can lie by the judge's noise alone: a one-sided t bound on their difference.
 * The spread is pooled over both sets of passes and any `earlier` ones, each around its own mean.
 */
export function measuredBand(
  before: readonly number[],
  after: readonly number[],
  earlier: readonly (readonly number[])[] = [],
): number {
  let squares = 0;
  let freedom = 0;
  for (const scores of [before, after, ...earlier]) {
    const centre = mean(scores);
    for (const score of scores) squares += (score - centre) ** 2;
    freedom += scores.length - 1;
  }
  const variance = (squares / freedom) * (medianVariance(before.length) + medianVariance(after.length));
  return round2(tQuantile(CONFIDENCE, freedom) * Math.sqrt(variance));
}
