import type { Dimension, Format, Weights } from './types.js';

export interface Profile {
  /** Every dimension that is scored, with its raw weight. One of weight 0 is only reported. */
  weights: Weights;
  /** Kept out of the composite, unless the caller's own weights name them. */
  signals: readonly Dimension[];
}

const SKILL: Profile = {
  weights: {
    structure: 0.15,
    triggers: 0.2,
    quality: 0.2,
    edges: 0.15,
    efficiency: 0.1,
    composability: 0.1,
    clarity: 0.05,
    security: 0.05,
  },
  signals: ['security'],
};

const AGENTS: Profile = {
  weights: {
    structure: 0.4,
    operational_coverage: 0.4,
    efficiency: 0.2,
    triggers: 0,
    quality: 0,
    edges: 0,
    composability: 0,
    clarity: 0,
    security: 0,
  },
  signals: ['triggers', 'quality', 'edges', 'composability', 'clarity', 'security'],
};

const PROMPT: Profile = {
  weights: {
    structure_prompt: 0.15,
    output_contract: 0.15,
    efficiency: 0.15,
    clarity: 0.15,
    security: 0.15,
    composability: 0.1,
    completeness: 0.15,
  },
  signals: [],
};

/** The one source of each format's weights and token budget. */
export const FORMATS: Record<Format, Profile & { budget: number }> = {
  'skill.md': { ...SKILL, budget: 2000 },
  'claude.md': { ...SKILL, budget: 2000 },
  cursorrules: { ...SKILL, budget: 500 },
  'agents.md': { ...AGENTS, budget: 3000 },
  system_prompt: { ...PROMPT, budget: 1500 },
  unknown: { ...SKILL, budget: 1500 },
};

/** Calibration is of this profile alone. */
export function hasSkillProfile(format: string): boolean {
  return FORMATS[format as Format]?.weights === SKILL.weights;
}

export const SUITE_DIMENSIONS: readonly Dimension[] = ['triggers', 'quality', 'edges'];
/** Left out of a custom weighting that does not name them. */
export const SUPPLEMENTARY: readonly Dimension[] = ['clarity', 'security'];
export const SECURITY_GATE = 70;

export function weightEntries(weights: Weights): [Dimension, number][] {
  return Object.entries(weights) as [Dimension, number][];
}

export function dimensionsOf(weights: Weights): Dimension[] {
  return Object.keys(weights) as Dimension[];
}

export const DIMENSIONS = dimensionsOf({ ...SKILL.weights, ...AGENTS.weights, ...PROMPT.weights });
