import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import { ActivatorError } from '../base/errors.js';
import { readJson } from '../base/json.js';
import { writeAtomically } from '../base/write.js';
import { computeComposite, round, sum } from './composite.js';
import { appendRows, readRows, STORED_VERSION, statePath, storedVersion } from './journal.js';
import { DIMENSIONS, hasSkillProfile, weightEntries } from './registry.js';
import { scoresOf } from './report.js';
import type { QualityReport, Weights } from './types.js';

const OPT_IN = ['ACTIVATOR_CALIBRATED_WEIGHTS', 'SCHLIFF_CALIBRATED_WEIGHTS'];
const LEAST_RESULTS = 5;
/** With this many results, a correlation counts half. */
const HALF_TRUST = 10;

const percentage = z.number().min(0).max(100);
const resultSchema = z.object({
  version: storedVersion,
  skill_path: z.string(),
  format: z.string().default('skill.md'),
  dimensions: z.record(z.string(), percentage.nullable()),
  runtime: percentage,
});
const weightsSchema = z.object({
  version: storedVersion,
  weights: z.partialRecord(z.enum(DIMENSIONS), z.number().min(0)),
});

export const resultsPath = (): string => statePath('runtime-results.jsonl');
const weightsPath = (): string => statePath('calibrated-weights.json');

export function recordRuntime(report: QualityReport): void {
  const {
    path,
    format,
    signals: { runtime },
  } = report;
  if (runtime?.status !== 'measured') return;
  const { score, model } = runtime;
  appendRows(resultsPath(), [
    { skill_path: resolve(path), format, dimensions: scoresOf(report), runtime: score, model },
  ]);
}

export interface Calibration {
  path: string;
  results: number;
  weights: Weights;
  correlations: Weights;
}

/** Moves each weight by how well its dimension predicts the pass rate, and saves the weights. */
export function calibrate(path: string): Calibration {
  const rows = readRows(path, resultSchema).filter(({ format }) => hasSkillProfile(format));
  // Running one text again and again must not outvote the others.
  const results = [...new Map(rows.map((row) => [JSON.stringify([row.skill_path, row.dimensions]), row])).values()];
  if (results.length < LEAST_RESULTS || new Set(results.map(({ runtime }) => runtime)).size < 2) {
    throw new ActivatorError(
      'invalid-input',
      `${path} holds ${results.length} distinct results; calibration needs ${LEAST_RESULTS}, with different pass rates. Record more with activator score --runtime.`,
    );
  }
  const correlations: Weights = {};
  const moved = weightEntries(computeComposite({}).weights).map(([name, weight]) => {
    const pairs = results.flatMap(({ dimensions, runtime }): [number, number][] => {
      const score = dimensions[name];
      return typeof score === 'number' ? [[score, runtime]] : [];
    });
    const correlation = pearson(pairs);
    correlations[name] = round(correlation, 2);
    return { name, weight: weight * (1 + (correlation * pairs.length) / (pairs.length + HALF_TRUST)) };
  });
  const total = sum(moved.map(({ weight }) => weight));
  const weights = Object.fromEntries(moved.map(({ name, weight }) => [name, round(weight / total, 4)]));
  const saved = { results: results.length, weights, correlations };
  writeAtomically(weightsPath(), `${JSON.stringify({ version: STORED_VERSION, ...saved }, null, 2)}\n`);
  return { path: weightsPath(), ...saved };
}

/** 0 where either side does not vary. */
function pearson(pairs: readonly [number, number][]): number {
  const meanX = sum(pairs.map(([x]) => x)) / pairs.length;
  const meanY = sum(pairs.map(([, y]) => y)) / pairs.length;
  const spread = Math.sqrt(sum(pairs.map(([x]) => (x - meanX) ** 2)) * sum(pairs.map(([, y]) => (y - meanY) ** 2)));
  return spread > 1e-9 ? sum(pairs.map(([x, y]) => (x - meanX) * (y - meanY))) / spread : 0;
}

/** The saved weights, if the environment opts in to them. */
export function calibratedWeights(): { weights?: Weights; warning?: string } {
  const variable = OPT_IN.find((name) => /^(?:1|true|yes|on)$/i.test(process.env[name] ?? ''));
  if (!variable) return {};
  if (existsSync(weightsPath())) return { weights: readJson(weightsPath(), weightsSchema).weights };
  return {
    warning: `${variable} is set, but there are no calibrated weights, so the defaults apply. Run activator calibrate.`,
  };
}
