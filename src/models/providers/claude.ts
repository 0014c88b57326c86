import type { ResolvedSettings } from '../settings.js';
import { readClaudeOutput } from './formats.js';
import { askProgram } from './program.js';
import type { Transport } from './transport.js';

/** The user's login applies; no tool, MCP server, skill or hook does, and no transcript is left. */
const BARE_MODEL = [
  ...['--tools', ''],
  '--strict-mcp-config',
  '--disable-slash-commands',
  ...['--settings', '{"disableAllHooks":true}'],
  '--no-session-persistence',
];

export function connect(settings: ResolvedSettings): Transport {
  return (model, { system = 'Answer the request.', prompt, signal }) => {
    const command = ['claude', '-p', '--output-format', 'json', ...BARE_MODEL, `--model=${model}`];
    command.push(`--system-prompt=${system}`);
    return askProgram({ command, input: prompt, signal, read: readClaudeOutput }, settings);
  };
}
