import type { CommandTable } from '../../command.js';

export const abCommands: CommandTable = {};
