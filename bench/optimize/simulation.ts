import { seededRandom } from '../../src/base/random.js';
import { ratchet } from '../../src/optimize/ratchet/decide.js';
import { round2, stability } from '../../src/optimize/ratchet/passes.js';

type Random = () => number;

const normal = (random: Random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** Shapes of a judge's noise, each with a standard deviation of 1. */
export const NOISE = {
  normal,
  uniform: (random: Random) => (random() - 0.5) * Math.sqrt(12),
  /** One pass in ten is three times as far out. */
  outliers: (random: Random) => (normal(random) * (random() < 0.1 ? 3 : 1)) / Math.sqrt(1.8),
};

export interface Scenario {
  noise: keyof typeof NOISE;
  /** The standard deviation of one pass, in points. */
  spread: number;
  /** What the edit truly adds. */
  gain: number;
  widen: boolean;
  trials: number;
}

/** The share of edits that are kept in a first round, which is when least is known of the judge's spread. */
export function keptShare({ noise, spread, gain, widen, trials }: Scenario): number {
  const random = seededRandom(1);
  const rate = (truth: number): number[] => {
    const pass = () => round2(truth + spread * NOISE[noise](random));
    const scores = [pass(), pass(), pass()];
    return stability(scores) === 'needs_fourth_pass' ? [...scores, pass()] : scores;
  };
  let kept = 0;
  for (let trial = 0; trial < trials; trial++) {
    if (ratchet(rate(60), rate(60 + gain), { widen }).decision === 'keep') kept++;
  }
  return kept / trials;
}
