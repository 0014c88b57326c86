import * as z from 'zod';
import type { Case } from '../../ab/types.js';
import { askJson, type JsonAnswer } from '../../models/ask-json.js';
import { FENCE_RULE, fence } from '../../models/fence.js';
import type { ChatModel } from '../../models/types.js';
import { SUITE_DIMENSIONS } from '../../quality/registry.js';
import type { Finding } from '../../quality/types.js';
import { type Criterion, pointsOf, RUBRIC } from '../rating/rubric.js';
import type { Edit, Rating, Round, Tier } from '../types.js';
import { editFault, plainText } from './edit.js';

const MOST_FINDINGS = 8;
const ATTEMPTS = 3;

/** All that the editor is shown. The held-out prompts are no part of it. */
export interface Assignment {
  text: string;
  target: Criterion;
  rating: Rating;
  findings: readonly Finding[];
  tuning: readonly Case[];
  earlier: readonly Round[];
  /** How many characters the file may still grow by. */
  room: number;
}

/**
 * The lowest-rated dimension, the heavier of two that tie. It passes over those that have failed since the last kept
 * edit while there are others, and those with too few points left for any edit to clear the band.
 */
export function weakest(rating: Rating, rounds: readonly Round[], tier: Tier, band: number): Criterion | undefined {
  const failed = rounds.slice(rounds.findLastIndex(({ outcome }) => outcome === 'keep') + 1);
  const tries = ({ id }: Criterion): number => failed.filter(({ dimension }) => dimension === id).length;
  const level = ({ id }: Criterion): number => rating.dimensions[id].rating;
  return RUBRIC.filter((criterion) => pointsOf(criterion, 10 - level(criterion), tier) > band).sort(
    (a, b) => tries(a) - tries(b) || level(a) - level(b) || b.weight - a.weight,
  )[0];
}

export function proposeEdit(model: ChatModel, assignment: Assignment): Promise<JsonAnswer<Edit>> {
  const { text, target, rating, tuning, earlier, room } = assignment;
  const evidence = new Set(rating.passes.map((pass) => pass.evidence[target.id]));
  // Findings about the eval suite can quote its prompts, and some of those are held out.
  const findings = assignment.findings.filter(({ file, dimension }) => !file && !SUITE_DIMENSIONS.includes(dimension));
  const failed = earlier.filter(({ outcome, edit }) => edit && outcome !== 'keep');
  const section = (title: string, label: string, lines: string[]): string[] =>
    lines.length > 0 ? [`${title}:\n${fence(label, lines.map((line) => `- ${line}`).join('\n'))}`] : [];

  const prompt = [
    `The skill:\n${fence('skill', plainText(text))}`,
    `Its weakest dimension is ${target.id}, rated ${rating.dimensions[target.id].rating} of 10. At its best: ${target.ideal}`,
    ...section('What its raters said of that', 'evidence', [...evidence]),
    ...section(
      'What a static check found',
      'findings',
      findings.slice(0, MOST_FINDINGS).map(({ line, message, cure }) => `line ${line}: ${message} ${cure}`),
    ),
    ...section(
      'Typical requests; serve their kind, and do not quote them',
      'requests',
      tuning.map(({ id, prompt }) => `${id}: ${prompt}`),
    ),
    ...section(
      'Edits that were tried and not kept',
      'attempts',
      failed.map(({ edit, outcome, reason }) => `${edit?.summary} (${reason ?? outcome})`),
    ),
    `Make one edit that improves ${target.id}. Keep the skill's purpose, name and language. In the frontmatter, only the ` +
      `description may change. Mention no file that does not exist. Add at most ${room} characters; shorter is better.`,
    'Reply with one JSON object: {"summary": one line on the edit, "find": a passage that occurs once in the skill, ' +
      'copied exactly, "replace": what takes its place}. To add a section at the end, leave "find" empty.',
  ].join('\n\n');

  const schema = z
    .object({ summary: z.string().meta({ maxLength: 200 }), find: z.string(), replace: z.string() })
    .superRefine((edit, context) => {
      const message = editFault(text, edit);
      if (message) context.addIssue({ code: 'custom', message });
    });
  const system = `You improve a skill: a file of instructions that an AI agent loads for one kind of task. ${FENCE_RULE}`;
  return askJson(model, { system, prompt }, schema, ATTEMPTS);
}
