import { describeUsage } from '../../models/usage.js';
import { scoresOf } from '../rating/rate.js';
import type { Method, OptimizeReport, Rating, Round } from '../types.js';

export function signed(value: number): string {
  return value > 0 ? `+${value}` : String(value);
}

export function describeMethod({ tier, downgrades, notes, model, runner }: Method): string[] {
  return [
    `Tier: ${tier}. Judge: ${model}.${runner ? ` Runner: ${runner}.` : ''}`,
    ...downgrades.map((downgrade) => `Not ${downgrade.tier}: ${downgrade.reason}`),
    ...notes,
  ];
}

export function describeRating(rating: Rating): string {
  return `${rating.score} (passes ${scoresOf(rating).join(', ')}${rating.stable ? '' : '; unstable'})`;
}

export function describeRound({ outcome, reason, ratchet }: Round): string {
  if (!ratchet) return `${outcome}: ${reason}`;
  return `${outcome}: ${ratchet.old} to ${ratchet.new}, ${signed(ratchet.delta)} against a band of ${ratchet.band}`;
}

/** What came of a run, in a sentence or two. */
export function conclusion({ status, rounds, confirmation, confirmed }: OptimizeReport): string {
  if (status === 'unstable')
    return 'The passes on the original disagree too much to judge an edit by. Try a steadier judge.';
  const kept = rounds.filter(({ outcome }) => outcome === 'keep').length;
  const sentences = [`${kept} of ${rounds.length} ${rounds.length === 1 ? 'round' : 'rounds'} kept.`];
  if (confirmation) {
    const { old, new: next, delta, band, decision } = confirmation.ratchet;
    const figures = `${old} to ${next}, ${signed(delta)} against a band of ${band}`;
    const verdict = confirmed ? 'Confirmed' : `Not confirmed${decision === 'unstable' ? ' (unstable)' : ''}`;
    sentences.push(`${verdict} on held-out prompts: ${figures}.`, confirmation.routing ?? '');
  } else if (kept > 0) sentences.push('The gain is not confirmed yet.');
  if (status === 'budget')
    sentences.push('The budget cut the run short; repeat the command with a larger one to go on.');
  if (status === 'unfinished') sentences.push('The run is unfinished; repeat the command to go on.');
  return sentences.filter(Boolean).join(' ');
}

/** optimize.md. Skills and models wrote much of what it holds, so all of that is escaped. */
export function renderReport(report: OptimizeReport): string {
  const { baseline, confirmation, prompts, rounds } = report;
  const row = (...cells: string[]): string => `| ${cells.map(plain).join(' | ')} |`;
  const rated = (step: string, rating: Rating | undefined): string[] =>
    rating ? [row(step, '', describeRating(rating), '', describeUsage(rating.usage))] : [];
  const list = (lines: string[]): string => lines.map((line) => `- ${plain(line)}`).join('\n') || 'None.';
  const table = [
    row('step', 'aimed at', 'score', 'outcome', 'cost'),
    '|---|---|---|---|---|',
    ...rated('original', baseline),
    ...rounds.map((round) => {
      const score = round.rating ? describeRating(round.rating) : '';
      return row(`round ${round.round}`, round.dimension, score, describeRound(round), describeUsage(round.usage));
    }),
    ...rated('original, held out', confirmation?.before),
    ...rated('result, held out', confirmation?.after),
    row('total, with set-up', '', '', '', describeUsage(report.usage)),
  ];
  const edits = rounds.flatMap(({ round, outcome, edit }) => {
    if (!edit) return [];
    const marked = (text: string, sign: string): string[] =>
      text ? text.split(/\r\n?|\n/).map((line) => `    ${sign} ${line}`) : [];
    const lines = [...marked(edit.find, '-'), ...marked(edit.replace, '+')];
    return [`## Round ${round}: ${outcome}`, `Edit: ${plain(edit.summary)}`, lines.join('\n')];
  });
  const sections = [
    `# Optimising ${plain(report.skill)}`,
    plain(conclusion(report)),
    list(describeMethod(report)),
    table.join('\n'),
    ...edits,
    '## Prompts that the editor saw',
    list(prompts.tuning.map(({ prompt }) => prompt)),
    '## Held-out prompts',
    list(prompts.heldOut.map(({ prompt }) => prompt)),
  ];
  return `${sections.join('\n\n')}\n`;
}

function plain(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/[\\`*[\]<>|&#~]|\b_|_\b/g, '\\$&');
}
