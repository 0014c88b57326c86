import { ActivatorError } from '../../base/errors.js';
import { CONDITIONS, describePair, groupBy, pairKey } from '../plan.js';
import { checkRow, type Line, scoreRow } from '../results/rows.js';
import { checkRubric, DEFAULT_RUBRIC } from '../suite/rubric.js';
import type { Condition, ConditionSummary, Rubric, ScoreRow, Summary } from '../types.js';
import { EPSILON, releaseGate } from './gate.js';
import { mean, pairedInterval } from './interval.js';

type Placed = Pick<Line<ScoreRow>, 'place' | 'row'>;

/** Sums up score rows: the means, the release gate, and the verdict with its interval. */
export function summarizeScores(rows: readonly ScoreRow[], rubric: Rubric = DEFAULT_RUBRIC): Summary {
  const checked = checkRubric(rubric);
  const schema = scoreRow(checked);
  const lines = rows.map((row, index) => {
    const place = `row ${index + 1}`;
    return { place, row: checkRow(schema, row, place) };
  });
  return summarizeLines(lines, checked, 'The scores');
}

export function summarizeLines(lines: readonly Placed[], rubric: Rubric, source: string): Summary {
  const present = CONDITIONS.filter((condition) => lines.some(({ row }) => row.condition === condition));
  const absent = (['baseline', 'candidate'] as const).filter((condition) => !present.includes(condition));
  if (absent.length > 0) {
    const problem = `there are no ${absent.join(' or ')} rows. Run and judge both conditions.`;
    throw new ActivatorError('invalid-input', `${source}: ${problem}`);
  }
  const pairs = [...groupBy(lines, ({ row }) => pairKey(row)).values()];
  for (const pair of pairs) requireEachOnce(pair, present);

  const rowsOf = (condition: Condition, among: readonly Placed[] = lines): ScoreRow[] =>
    among.map(({ row }) => row).filter((row) => row.condition === condition);
  const conditions = {
    baseline: summarizeCondition(rowsOf('baseline'), rubric),
    candidate: summarizeCondition(rowsOf('candidate'), rubric),
    ...(present.includes('comparator') ? { comparator: summarizeCondition(rowsOf('comparator'), rubric) } : {}),
  };
  const cases = [...groupBy(pairs, ([{ row }]) => row.case_id)].map(([case_id, trials]) => {
    const score = (condition: Condition, among: Placed[]): number =>
      mean(rowsOf(condition, among).map((row) => weightedScore(row, rubric)));
    const differences = trials
      .sort(([a], [b]) => a.row.trial - b.row.trial)
      .map((pair) => tidy(score('candidate', pair) - score('baseline', pair)));
    return {
      case_id,
      baseline: tidy(score('baseline', trials.flat())),
      candidate: tidy(score('candidate', trials.flat())),
      delta: tidy(mean(differences)),
      trials: differences,
    };
  });
  const delta = pairedInterval(cases.map(({ trials }) => trials));
  return {
    weights: rubric.weights,
    must_not_regress: rubric.must_not_regress,
    conditions,
    release_gate: releaseGate(conditions, rubric),
    delta: { mean: tidy(delta.mean), low: tidy(delta.low), high: tidy(delta.high) },
    verdict: delta.low > EPSILON ? 'better' : delta.high < -EPSILON ? 'worse' : 'inconclusive',
    cases,
  };
}

export function weightedScore(row: ScoreRow, { weights }: Pick<Rubric, 'weights'>): number {
  return Object.entries(weights).reduce((total, [name, weight]) => total + weight * Number(row[name]), 0);
}

function requireEachOnce(pair: [Placed, ...Placed[]], conditions: Condition[]): void {
  for (const condition of conditions) {
    const [first, second] = pair.filter(({ row }) => row.condition === condition);
    if (first && !second) continue;
    const which = `${condition} row for ${describePair(pair[0].row)}`;
    throw new ActivatorError(
      'invalid-input',
      first && second
        ? `${second.place}: a duplicate ${which}; the first is at ${first.place}. Remove one.`
        : `${pair[0].place}: the ${which} is missing. All conditions must cover the same cases and trials.`,
    );
  }
}

function summarizeCondition(rows: ScoreRow[], rubric: Rubric): ConditionSummary {
  const means = Object.keys(rubric.weights).map((name) => [name, tidy(mean(rows.map((row) => Number(row[name]))))]);
  return {
    rows: rows.length,
    ...Object.fromEntries(means),
    weighted_score: tidy(mean(rows.map((row) => weightedScore(row, rubric)))),
    blocking_findings: rows.filter(({ blocker }) => blocker).length,
  };
}

/** Drops floating-point dust, and the sign of a zero. */
function tidy(value: number): number {
  return Number(value.toFixed(10)) + 0;
}
