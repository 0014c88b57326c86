import type { CommandTable } from '../../command.js';

export const qualityCommands: CommandTable = {};
