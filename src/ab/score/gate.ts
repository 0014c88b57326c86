import type { Rubric, Summary } from '../types.js';

const TOLERATED_SLIP = 0.1;

/** Far below any real difference between means, and far above the error of summing them. */
export const EPSILON = 1e-8;

export function releaseGate({ baseline, candidate }: Summary['conditions'], rubric: Rubric): Summary['release_gate'] {
  const reasons: string[] = [];
  const blockers = candidate.blocking_findings;
  if (blockers > 0) reasons.push(`The candidate has ${blockers} blocking ${blockers === 1 ? 'finding' : 'findings'}.`);
  for (const name of rubric.must_not_regress) {
    const [before, after] = [baseline[name] ?? 0, candidate[name] ?? 0];
    if (after < before - TOLERATED_SLIP - EPSILON) {
      const fall = `from ${before.toFixed(2)} to ${after.toFixed(2)}`;
      reasons.push(`The candidate's ${name} regressed ${fall}, by more than ${TOLERATED_SLIP}.`);
    }
  }
  if (candidate.weighted_score <= baseline.weighted_score + EPSILON) {
    const [before, after] = [baseline, candidate].map(({ weighted_score }) => weighted_score.toFixed(2));
    reasons.push(`The candidate's weighted score, ${after}, is not above the baseline's, ${before}.`);
  }
  return { passed: reasons.length === 0, reasons };
}
