import type { Diagnostic } from '../../base/diagnostic.js';

export interface SkillStats {
  id: string;
  /** Empty for a skill that was invoked but is not on disk now, such as one that the host bundles. */
  path: string;
  auto_activate: boolean;
  /** Prompts for which we would suggest it. */
  suggested: number;
  /** Turns in which the model or the user invoked it. */
  invoked: number;
  /** Prompts for which we would suggest it and the model invoked it. */
  both: number;
}

export interface Miss {
  /**
   * `not-suggested`: the model invoked the skill, and we would have been silent about it.
   * `not-invoked`: we would have suggested it, and the whole conversation went without it.
   */
  kind: 'not-suggested' | 'not-invoked';
  skill: string;
  path: string;
  message: string;
  transcript: string;
}

export interface Stats {
  conversations: number;
  prompts: number;
  /** Prompts for which we would suggest any skill. */
  hinted: number;
  skills: SkillStats[];
  /** The ids of skills that could be suggested, and were neither suggested nor invoked. */
  neverFired: string[];
  misses: Miss[];
  diagnostics: Diagnostic[];
}
