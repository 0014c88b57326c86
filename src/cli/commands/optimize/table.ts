import type { CommandTable } from '../../command.js';

export const optimizeCommands: CommandTable = {};
