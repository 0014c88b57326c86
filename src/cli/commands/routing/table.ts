import type { CommandTable } from '../../command.js';

export const routingCommands: CommandTable = {};
