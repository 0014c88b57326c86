import { join } from 'node:path';
import { ActivatorError } from '../base/errors.js';
import { writeAtomically } from '../base/write.js';
import { checkCallOptions } from './calls.js';
import { groupsToJudge, judgeGroups } from './judge/blind.js';
import { pairKey } from './plan.js';
import { renderReport } from './report/page.js';
import { openJournal } from './results/journal.js';
import { responseRow, scoreRow } from './results/rows.js';
import { runTrials, skillFingerprint } from './run.js';
import { summarizeScores } from './score/summary.js';
import { checkRubric } from './suite/rubric.js';
import type { CallOptions, Judge, ResponseRow, Runner, ScoreRow, SkillVersion, Suite, Summary } from './types.js';

export interface CompareOptions extends CallOptions {
  /** The candidate. */
  skill: SkillVersion;
  /** The baseline's skill, such as the version before an edit. Default: none. */
  against?: SkillVersion;
  /** A third condition, which is reported and does not affect the gate or the verdict. */
  comparator?: SkillVersion;
  suite: Suite;
  runner: Runner;
  judge: Judge;
  /** The ids of the cases to run. Default: all. */
  only?: readonly string[];
  /** Default 3. */
  trials?: number;
  /** Fixes the order in which the judge sees the responses. */
  seed?: number;
  /** Where to keep the rows, the summary and the report, and to resume from. Default: nothing is written. */
  folder?: string;
}

export interface Comparison {
  summary: Summary;
  responses: ResponseRow[];
  scores: ScoreRow[];
  /** What running and judging cost together, as far as it was reported. One budget covers both. */
  spentUsd: number;
  /** The path of the HTML report, if a folder was given. */
  report?: string;
}

/** Runs the conditions in turn on each case, has the responses judged blind, and sums up. */
export async function compareSkills(options: CompareOptions): Promise<Comparison> {
  const { skill, against = null, comparator, suite, runner, judge, folder, onNote } = options;
  const within = (name: string): string | undefined => (folder === undefined ? undefined : join(folder, name));
  const [responsesFile, scoresFile] = [within('responses.jsonl'), within('scores.jsonl')];
  // Whatever would stop the judging must do so before the run is paid for.
  const rubric = checkRubric(suite.rubric);
  checkCallOptions(runner, options);
  checkCallOptions(judge, options);
  openJournal(scoresFile, scoreRow());
  if (suite.cases.length === 0) throw new ActivatorError('usage', 'The suite has no cases. Add one.');
  if (skillFingerprint(skill, runner) === skillFingerprint(against, runner)) {
    onNote?.('Both conditions have the same skill, so any difference between them is noise.');
  }

  const conditions = { baseline: against, candidate: skill, comparator };
  const run = await runTrials({ ...options, cases: suite.cases, conditions, output: responsesFile });

  // Trials that this call left out keep their scores, so that a later, fuller one need not pay for them again.
  const stored = openJournal(responsesFile, responseRow).lines.map(({ row }) => row);
  const responses = (responsesFile ? stored : run.rows).filter((row) => conditions[row.condition] !== undefined);
  const groups = groupsToJudge({ suite, responses, runner: runner.name });
  const planned = new Set(run.rows.map(pairKey));
  const wanted = groups.filter((group) => planned.has(pairKey(group)));
  const order = new Map(suite.cases.map(({ id }, index) => [id, index]));
  wanted.sort((a, b) => (order.get(a.case_id) ?? 0) - (order.get(b.case_id) ?? 0) || a.trial - b.trial);
  const { rows: scores, spentUsd } = await judgeGroups(
    { groups, wanted, spentUsd: run.spentUsd },
    { ...options, runner: runner.name, output: scoresFile },
  );

  const summary = summarizeScores(scores, rubric);
  const [summaryFile, report] = [within('ab-summary.json'), within('ab-report.html')];
  if (summaryFile && report) {
    const title = `${skill.name} against ${against ? 'another version' : 'no skill'}`;
    writeAtomically(summaryFile, `${JSON.stringify({ version: 1, ...summary }, null, 2)}\n`);
    writeAtomically(report, renderReport({ title, suite, responses: run.rows, scores }));
  }
  return { summary, responses: run.rows, scores, spentUsd, report };
}
