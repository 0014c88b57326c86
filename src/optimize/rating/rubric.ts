import { round2 } from '../ratchet/passes.js';
import type { RubricDimension, Tier } from '../types.js';

export interface Criterion {
  id: RubricDimension;
  title: string;
  weight: number;
  /** What a 10 looks like. The judge and the editor are both given this. */
  ideal: string;
}

/** Six dimensions of structure, worth 60 points, and two of effect, worth 40. */
export const RUBRIC: readonly Criterion[] = [
  {
    id: 'frontmatter',
    title: 'Frontmatter',
    weight: 8,
    ideal:
      'The name is valid. The description, in at most 1,024 characters, says what the skill does and when to use it, in words that a user would type.',
  },
  {
    id: 'workflow',
    title: 'Workflow clarity',
    weight: 15,
    ideal:
      'The steps come in order, each can be carried out as written, and each makes plain what it starts from and what it yields.',
  },
  {
    id: 'edge_cases',
    title: 'Edge-case coverage',
    weight: 10,
    ideal: 'The likely failures and unusual inputs are foreseen, each with a fallback or a way to recover.',
  },
  {
    id: 'checkpoints',
    title: 'Checkpoints',
    weight: 7,
    ideal: 'The agent asks the user before whatever is costly or hard to undo, and does not stop for anything else.',
  },
  {
    id: 'specificity',
    title: 'Instruction specificity',
    weight: 15,
    ideal: 'Instructions give actual commands, parameters, formats and examples, so that nothing is left to guess.',
  },
  {
    id: 'resources',
    title: 'Resource integration',
    weight: 5,
    ideal:
      'Every file or script that is mentioned exists, and the text says when to use it. A skill that needs none loses nothing.',
  },
  {
    id: 'architecture',
    title: 'Overall architecture',
    weight: 15,
    ideal:
      'The essentials come first and the detail after; nothing is said twice, nothing is padding, and nothing that the job needs is missing.',
  },
  {
    id: 'behavior',
    title: 'Live behavior',
    weight: 25,
    ideal:
      'On typical requests, an agent with the skill does what the user wanted, clearly better than one without it, and with no side effects.',
  },
];

/** Reasoning about what a skill would do is weaker evidence than running it. */
export const DRY_RUN_DISCOUNT = 0.7;

export function discountOf(id: RubricDimension, tier: Tier): number {
  return id === 'behavior' && tier === 'dry_run' ? DRY_RUN_DISCOUNT : 1;
}

/** What a rating from 1 to 10 earns. */
export function pointsOf({ id, weight }: Criterion, rating: number, tier: Tier): number {
  return (rating * weight * discountOf(id, tier)) / 10;
}

export function totalOf(ratings: Record<RubricDimension, number>, tier: Tier): number {
  return round2(RUBRIC.reduce((sum, criterion) => sum + pointsOf(criterion, ratings[criterion.id], tier), 0));
}
