import type { CommandTable } from '../../command.js';

export const STEPS: CommandTable = {
  validate: { summary: 'check the cases and the rubric', load: () => import('./validate.js') },
  plan: { summary: 'list the calls that a run would make', load: () => import('./plan.js') },
  run: { summary: 'answer the cases under one condition', load: () => import('./run.js') },
  judge: { summary: 'rate the responses blind, by a model or yourself', load: () => import('./judge.js') },
  score: { summary: 'apply the release gate and give a verdict', load: () => import('./score.js') },
  report: { summary: 'write an HTML page of the responses side by side', load: () => import('./report.js') },
};
