import type { CommandTable } from '../../command.js';

export const abCommands: CommandTable = {
  ab: { summary: "tell whether a skill, or an edit to it, improves the agent's output", load: () => import('./ab.js') },
};
