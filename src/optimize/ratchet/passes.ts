export const PASSES = 3;
/** Passes further apart than this call for a fourth. */
export const STABLE_RANGE = 4;

export type Stability = 'stable' | 'needs_fourth_pass' | 'unstable';

/** Scores have two decimals. Compare them only after rounding: 65.65 - 63.65 exceeds 2 in floating point. */
export function round2(value: number): number {
  // Halves round away from zero, so that a fall is the mirror of a rise; adding 0 turns -0 into 0.
  return (Math.sign(value) * Math.round(Math.abs(value) * 100)) / 100 + 0;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return mean(sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1));
}

export function range(values: readonly number[]): number {
  return round2(Math.max(...values) - Math.min(...values));
}

/** A further pass can never narrow the range. It settles the matter by showing that one pass was the odd one out. */
export function stability(scores: readonly number[]): Stability {
  if (range(scores) <= STABLE_RANGE) return 'stable';
  if (scores.length <= PASSES) return 'needs_fourth_pass';
  const sorted = scores.toSorted((a, b) => a - b);
  return Math.min(range(sorted.slice(1)), range(sorted.slice(0, -1))) <= STABLE_RANGE ? 'stable' : 'unstable';
}
