import { summarizeScores } from '../../src/ab/score/summary.js';
import { DEFAULT_RUBRIC } from '../../src/ab/suite/rubric.js';
import type { ScoreRow } from '../../src/ab/types.js';
import { seededRandom } from '../../src/base/random.js';

export interface Scenario {
  cases: number;
  trials: number;
  /** The candidate's true advantage, in points. */
  gain: number;
  /** The standard deviation of the judge's error, which all dimensions of a response share. */
  noise: number;
  /** How much the advantage varies from case to case. */
  byCase?: number;
  /** Whether the judge gives whole points only. */
  whole?: boolean;
}

/** The share of seeded experiments that come out `better`, and the share that pass the gate. */
export function simulate(scenario: Scenario, experiments: number): { better: number; gate: number } {
  const { cases, trials, gain, noise, byCase = 0, whole } = scenario;
  const random = seededRandom(1);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const rate = (truth: number): Record<string, number> => {
    const seen = Math.min(5, Math.max(1, truth + noise * normal()));
    return Object.fromEntries(Object.keys(DEFAULT_RUBRIC.weights).map((key) => [key, whole ? Math.round(seen) : seen]));
  };
  let [better, gate] = [0, 0];
  for (let experiment = 0; experiment < experiments; experiment++) {
    const rows: ScoreRow[] = [];
    for (let id = 0; id < cases; id++) {
      const level = 3.25 + 0.5 * normal();
      const advantage = gain + byCase * normal();
      for (let trial = 1; trial <= trials; trial++) {
        const common = { case_id: String(id), trial, blocker: false, notes: '' };
        rows.push({ ...common, condition: 'baseline', ...rate(level) });
        rows.push({ ...common, condition: 'candidate', ...rate(level + advantage) });
      }
    }
    const { verdict, release_gate } = summarizeScores(rows);
    if (verdict === 'better') better++;
    if (release_gate.passed) gate++;
  }
  return { better: better / experiments, gate: gate / experiments };
}
