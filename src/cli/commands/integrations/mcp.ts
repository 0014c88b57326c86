import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { LIMITS } from '../../../base/limits.js';
import { createServer } from '../../../integrations/mcp/server.js';
import { withRouter } from '../../../routing/open.js';
import { defineCommand, type ExitCode } from '../../command.js';
import { inert, note } from '../../output.js';
import { ROUTING_FLAGS, routingOptions } from '../../routing-flags.js';

export const command = defineCommand({
  usage: 'mcp [flags]',
  description: 'Serves the tools suggest_skills, list_skills and read_skill over MCP, on standard input and output.',
  flags: ROUTING_FLAGS,
  examples: ['activator mcp --host cursor --project ~/code/shop', 'activator mcp --skills ./skills'],
  async run(flags): Promise<ExitCode> {
    const options = routingOptions(flags);
    // A wrong flag or folder stops the server at once, where the host shows it, and not at the first call.
    await withRouter(options, () => undefined);
    serveStdio(() => createServer(options), {
      // Room for a message over the limit, so that it gets an error and does not end the connection.
      transport: new StdioServerTransport(undefined, undefined, { maxBufferSize: 7 * LIMITS.messageBytes }),
      onerror: (error) => note(`activator mcp: ${inert(error.message)}`),
    });
    return 0;
  },
});
