import { ActivatorError } from '../../base/errors.js';
import { DEFAULT_BAND, measuredBand } from './band.js';
import { median, PASSES, round2, stability } from './passes.js';

export type Decision = 'keep' | 'revert_within_noise' | 'revert_regression' | 'needs_fourth_pass' | 'unstable';

export interface RatchetOptions {
  /** The rise that the median must exceed. Default 2. */
  band?: number;
  /** Widens the band to the spread of the passes, where that is greater. */
  widen?: boolean;
  /** Passes of other ratings by the same judge, which make the measure of its spread surer. */
  earlier?: readonly (readonly number[])[];
}

export interface RatchetResult {
  /** The medians. */
  old: number;
  new: number;
  delta: number;
  /** The band that was applied. */
  band: number;
  decision: Decision;
}

/** Decides on an edit from the total scores of three or more passes before it and after it. */
export function ratchet(
  before: readonly number[],
  after: readonly number[],
  options: RatchetOptions = {},
): RatchetResult {
  checkScores(before, 'old');
  checkScores(after, 'new');
  const least = checkedBand(options.band);
  const band = options.widen ? Math.max(least, measuredBand(before, after, options.earlier)) : least;
  const delta = round2(median(after) - median(before));
  const states = [stability(before), stability(after)];
  const undecided = (['unstable', 'needs_fourth_pass'] as const).find((state) => states.includes(state));
  const decision = undecided ?? (delta > band ? 'keep' : delta < -band ? 'revert_regression' : 'revert_within_noise');
  return { old: round2(median(before)), new: round2(median(after)), delta, band, decision };
}

export function checkedBand(band = DEFAULT_BAND): number {
  if (Number.isFinite(band) && band >= 0) return band;
  throw new ActivatorError('usage', `The band must be a number from 0 up, not ${band}.`);
}

function checkScores(scores: readonly number[], side: string): void {
  if (scores.length < PASSES) {
    const problem = `The ${side} version has ${scores.length} of the ${PASSES} scores that a median needs.`;
    throw new ActivatorError('usage', `${problem} Give one for each pass, as in 74,75.5,74.4.`);
  }
  for (const score of scores) {
    if (!(Number.isFinite(score) && score >= 0 && score <= 100)) {
      throw new ActivatorError('usage', `The ${side} version's scores must lie from 0 to 100, and ${score} does not.`);
    }
  }
}
