import type { CommandTable } from '../../command.js';

export const optimizeCommands: CommandTable = {
  rate: { summary: 'have a model rate a skill on an eight-dimension rubric', load: () => import('./rate.js') },
  ratchet: { summary: 'decide whether a rise in score is more than noise', load: () => import('./ratchet.js') },
  optimize: { summary: 'improve a copy of a skill, and give the diff', load: () => import('./optimize.js') },
};
