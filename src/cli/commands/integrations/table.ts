import type { CommandTable } from '../../command.js';

export const integrationsCommands: CommandTable = {};
