import { dirname, relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import { round } from './composite.js';
import { appendRows, readRows, statePath, storedVersion } from './journal.js';
import { scoresOf } from './report.js';
import type { QualityReport } from './types.js';

export interface Gate {
  minScore: number;
  /** Holds the composite to `minScore` itself, and not to the share of it that was measured. */
  absolute?: boolean;
  /** Fails a composite below the file's last one. */
  regression?: boolean;
  /** Fails on any security flag. A credential always fails. */
  security?: boolean;
  /** Default: a file in the state folder. */
  history?: string;
}

const rowSchema = z.object({
  version: storedVersion,
  skill_path: z.string(),
  composite: z.number(),
  regression: z.boolean().optional(),
});

export type Verdict = ReturnType<typeof verdictOf>;

/** Judges reports that were scored with the default weights, and adds them to the history. */
export function verify(reports: readonly QualityReport[], gate: Gate): Verdict[] {
  const history = gate.history ?? statePath('score-history.jsonl');
  // A history that a team keeps must name a file the same way on every machine.
  const keyOf = ({ path }: QualityReport): string =>
    (gate.history ? relative(dirname(resolve(history)), resolve(path)) : resolve(path)).replaceAll(sep, '/');
  // A refused fall is no baseline, or running the gate twice would pass it. Nor is another tool's row, which has no version.
  const rows = readRows(history, rowSchema).filter(({ version, regression }) => version !== undefined && !regression);
  const baselines = new Map(rows.map((row) => [row.skill_path, row.composite]));
  const judged = reports.map((report) => ({
    report,
    verdict: verdictOf(report, gate, baselines.get(keyOf(report)) ?? null),
  }));
  appendRows(
    history,
    judged.map(({ report, verdict: { composite, grade, dimensions, coverage, weight_source, regression } }) => ({
      skill_path: keyOf(report),
      composite,
      grade,
      dimensions,
      weight_coverage: coverage,
      weight_source,
      regression,
    })),
  );
  return judged.map(({ verdict }) => verdict);
}

function verdictOf(report: QualityReport, gate: Gate, previous: number | null) {
  const { composite, grade, coverage, security, findings } = report;
  const least = gate.absolute ? gate.minScore : round(gate.minScore * coverage, 2);
  const bar = least === gate.minScore ? `${least}` : `${least} (${gate.minScore} × coverage ${coverage})`;
  const delta = previous === null ? null : round(composite - previous);
  const regression = !!gate.regression && delta !== null && delta < 0;
  const credential = findings.find(({ rule }) => rule === 'credential');
  const failures = [
    ...(composite < least ? [`${composite} is below ${bar}`] : []),
    ...(regression ? [`it fell from ${previous} to ${composite}`] : []),
    ...(credential ? [`line ${credential.line} holds a credential`] : []),
    ...(gate.security && security.status === 'flag' ? [`security is flagged at ${security.score}`] : []),
  ];
  return {
    skill_path: report.path,
    passed: failures.length === 0,
    exit_code: failures.length === 0 ? 0 : 1,
    message: failures.join('; ') || `${composite} (${grade}) meets ${bar}`,
    composite,
    grade,
    dimensions: scoresOf(report),
    coverage,
    min_score: gate.minScore,
    effective_min: least,
    passed_threshold: composite >= least,
    previous_score: previous,
    delta,
    regression,
    security,
    weight_source: report.weight_source,
  };
}
