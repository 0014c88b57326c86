import { ActivatorError } from '../base/errors.js';
import { parseFormat } from './formats.js';
import {
  DIMENSIONS,
  dimensionsOf,
  FORMATS,
  hasSkillProfile,
  SUITE_DIMENSIONS,
  SUPPLEMENTARY,
  weightEntries,
} from './registry.js';
import type { Composite, Dimension, Format, Grade, Weighting, Weights } from './types.js';

const GRADES: [number, Grade][] = [
  [95, 'S'],
  [85, 'A'],
  [75, 'B'],
  [65, 'C'],
  [50, 'D'],
  [35, 'E'],
];

export function gradeOf(score: number): Grade {
  return GRADES.find(([least]) => score >= least)?.[1] ?? 'F';
}

export function round(value: number, decimals = 1): number {
  return Number(value.toFixed(decimals)) || 0;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Reads `triggers=0.4,structure=0.3`. */
export function parseWeights(text: string): Weights {
  const pairs = text.split(',').map((pair): [string, number] => {
    const [, name, value] = /^\s*([\w-]+)\s*=\s*(-?[\d.]+(?:e-?\d+)?)\s*$/.exec(pair) ?? [];
    if (name && value) return [name, Number(value)];
    throw new ActivatorError('usage', `"${pair}" is not a weight. Write weights as triggers=0.4,structure=0.3.`);
  });
  const weights = Object.fromEntries(pairs);
  if (Object.keys(weights).length < pairs.length) {
    throw new ActivatorError('usage', `"${text}" weights a dimension twice. Name each once.`);
  }
  checkWeights(weights);
  return weights;
}

function checkWeights(weights: Weights): void {
  for (const [name, value] of weightEntries(weights)) {
    if (!DIMENSIONS.includes(name)) {
      throw new ActivatorError('usage', `"${name}" cannot be weighted. Use one of ${DIMENSIONS.join(', ')}.`);
    }
    if (!Number.isFinite(value) || value < 0 || value > 1e6) {
      throw new ActivatorError('usage', `The weight of ${name} is ${value}. Give a number from 0 to 1,000,000.`);
    }
  }
}

type Basis = Pick<Composite, 'weights' | 'weight_source' | 'warnings'>;

/** Lays overrides on the raw weights, drops what is only a signal, and normalises: once, and here alone. */
function basisOf(format: Format, weighting: Weighting): Basis {
  const { weights } = weighting;
  const calibrated = hasSkillProfile(format) ? weighting.calibrated : undefined;
  const profile = FORMATS[format];
  const custom = weights && dimensionsOf(weights).length > 0 ? weights : undefined;
  const overrides = custom ?? calibrated ?? {};
  checkWeights(overrides);
  const dropped = custom ? [...profile.signals, ...SUPPLEMENTARY].filter((name) => !(name in custom)) : profile.signals;
  const kept = weightEntries(profile.weights)
    .map(([name, weight]): [Dimension, number] => [name, overrides[name] ?? weight])
    .filter(([name, weight]) => weight > 0 && !dropped.includes(name));
  const total = sum(kept.map(([, weight]) => weight));
  if (total === 0) throw new ActivatorError('usage', 'Every weight is 0. Give at least one dimension more.');

  const source = custom ? 'custom' : calibrated ? 'calibrated' : 'default';
  const warnings = dimensionsOf(custom ?? {})
    .filter((name) => !(name in profile.weights))
    .map((name) => `${format} has no ${name} dimension, so that weight was ignored.`);
  if (source === 'calibrated') {
    warnings.push('Calibrated weights are in force: this score is not comparable to default-weight scores.');
  }
  const normalised = Object.fromEntries(kept.map(([name, weight]) => [name, weight / total]));
  return { weights: normalised, weight_source: source, warnings };
}

/** The weighted sum of dimension scores. One that is missing or `null` adds nothing and keeps its weight. */
export function computeComposite(
  scores: Partial<Record<Dimension, number | null>>,
  options: Weighting & { format?: string } = {},
): Composite {
  const { weights, weight_source, warnings } = basisOf(parseFormat(options.format ?? 'skill.md'), options);
  const all = dimensionsOf(weights);
  const measured = all.filter((name) => typeof scores[name] === 'number');
  const weightOf = (names: Dimension[]): number => sum(names.map((name) => weights[name] ?? 0));
  const pointsOf = (names: Dimension[]): number => sum(names.map((name) => (scores[name] ?? 0) * (weights[name] ?? 0)));
  const structural = measured.filter((name) => !SUITE_DIMENSIONS.includes(name));
  const composite = round(pointsOf(measured));
  const coverage = round(weightOf(measured), 2);

  const missing = all.filter((name) => !measured.includes(name));
  if (missing.length > 0) {
    const cure = missing.every((name) => SUITE_DIMENSIONS.includes(name))
      ? 'Run activator init to add an eval suite and score'
      : 'These are checked only in English';
    warnings.unshift(
      `Scored ${measured.length}/${all.length} dimensions — the score can't exceed ${Math.round(100 * coverage)}% ` +
        `until the rest are measured. ${cure}: ${missing.join(', ')}.`,
    );
  }
  return {
    composite,
    grade: gradeOf(composite),
    structural: structural.length > 0 ? round(pointsOf(structural) / weightOf(structural)) : 0,
    coverage,
    measured: measured.length,
    total: all.length,
    weights,
    weight_source,
    warnings,
  };
}
