import type { CommandTable } from '../../command.js';

export const integrationsCommands: CommandTable = {
  install: { summary: 'have an agent host ask for suggestions on every prompt', load: () => import('./install.js') },
  uninstall: { summary: "take the hook out of a host's settings", load: () => import('./uninstall.js') },
  hook: { summary: 'answer one event from a host (what install registers)', load: () => import('./hook.js') },
  mcp: { summary: 'serve skills over MCP, for Cursor and other hosts', load: () => import('./mcp.js') },
  stats: { summary: 'replay past prompts: what is suggested, invoked and missed', load: () => import('./stats.js') },
  import: { summary: 'convert a skill-rules.json into INDEX.yaml', load: () => import('./import.js') },
};
