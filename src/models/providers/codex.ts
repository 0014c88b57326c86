import type { ResolvedSettings } from '../settings.js';
import { readCodexOutput } from './formats.js';
import { askProgram } from './program.js';
import type { Transport } from './transport.js';

const BARE_MODEL = ['--ephemeral', '--sandbox', 'read-only', '-c', 'features.shell_tool=false'];

export function connect(settings: ResolvedSettings): Transport {
  return (model, { system, prompt, signal }) => {
    const command = ['codex', 'exec', '--json', '--skip-git-repo-check', ...BARE_MODEL];
    command.push(...(model ? [`--model=${model}`] : []), '-');
    const input = system ? `${system}\n\n${prompt}` : prompt;
    return askProgram({ command, input, signal, read: readCodexOutput }, settings);
  };
}
