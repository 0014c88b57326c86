import { describeUsage } from '../../../models/usage.js';
import { describeMethod, describeRating } from '../../../optimize/climb/report.js';
import { rateSkill } from '../../../optimize/rating/rate.js';
import { RUBRIC } from '../../../optimize/rating/rubric.js';
import type { RateReport } from '../../../optimize/types.js';
import { defineCommand, JSON_FLAG } from '../../command.js';
import { inert, print, printJson } from '../../output.js';
import { clip, colour } from '../../terminal.js';
import { RATING_FLAGS, ratingOptions } from './rating.js';

export const command = defineCommand({
  usage: 'rate SKILL [flags]',
  description:
    'Has a model rate a skill out of 100 on eight dimensions, as the median of three independent passes.\nExits 1 if the passes still disagree after a fourth.',
  flags: { ...RATING_FLAGS, ...JSON_FLAG },
  args: [1, 1],
  examples: [
    'activator rate skills/code-review --provider claude',
    'activator rate skills/code-review --provider ollama --model qwen3 --tier dry_run --json > old.json',
  ],
  async run(flags, [skill = '']) {
    const report = await rateSkill(skill, ratingOptions(flags));
    if (flags.json) printJson(report);
    else print(view(report));
    return report.stable ? 0 : 1;
  },
});

function view(report: RateReport): string {
  const rows = RUBRIC.map(({ id, title }) => {
    const { rating, points, weight } = report.dimensions[id];
    const distance = (pass: RateReport['passes'][number]): number => Math.abs(pass.ratings[id] - rating);
    const [typical] = report.passes.toSorted((a, b) => distance(a) - distance(b));
    const figures = `${rating.toFixed(1).padStart(4)}/10  ${points.toFixed(1).padStart(4)} of ${String(weight).padEnd(2)}`;
    return `  ${title.padEnd(24)}${figures}  ${colour.dim(clip(typical?.evidence[id] ?? '', 70))}`;
  });
  return [
    colour.bold(`${inert(report.skill)}: ${describeRating(report)}`),
    ...rows,
    ...(report.stable
      ? []
      : [colour.yellow('Unstable: the passes disagree too much to decide anything on this score.')]),
    ...describeMethod(report).map(inert),
    `Used ${describeUsage(report.usage)}.`,
  ].join('\n');
}
