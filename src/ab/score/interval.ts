import quantile from '@stdlib/stats-base-dists-t-quantile';

/** The widest difference between two ratings from 1 to 5. */
const SPAN = 4;

/** With fewer cases, all of them agree by chance more than one time in twenty. */
const FEW_CASES = 5;

/** Rounding a rating to a whole point has a variance of 1/12, and a difference holds two ratings. */
const ROUNDING_VARIANCE = 2 / 12;

export function mean(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0) / values.length;
}

/**
 * A 95% Student's t interval for the mean of paired differences, given per case and trial.
 * Trials of one case share its quirks, so each case counts once, however often it was tried.
 */
export function pairedInterval(cases: readonly (readonly number[])[]): { mean: number; low: number; high: number } {
  const differences = cases.map(mean);
  const n = differences.length;
  const centre = mean(differences);
  if (n < 2) return { mean: centre, low: -SPAN, high: SPAN };
  const variance = (mean(differences.map((difference) => (difference - centre) ** 2)) * n) / (n - 1);
  // A few coarse ratings often tie exactly, which would give an interval of no width.
  const floor = n < FEW_CASES ? mean(cases.map((trials) => ROUNDING_VARIANCE / trials.length)) : 0;
  const margin = quantile(0.975, n - 1) * Math.sqrt(Math.max(variance, floor) / n);
  return { mean: centre, low: Math.max(-SPAN, centre - margin), high: Math.min(SPAN, centre + margin) };
}
