import { resolve } from 'node:path';
import type { Diagnostic } from '../../../base/diagnostic.js';
import { checkInstallations } from '../../../integrations/check.js';
import { checkRouting } from '../../../routing/check.js';
import { defineCommand, JSON_FLAG } from '../../command.js';
import { print, printJson } from '../../output.js';
import { routingOptions, SOURCE_FLAGS } from '../../routing-flags.js';
import { colour, count, formatDiagnostic } from '../../terminal.js';

const PAINT = { error: colour.red, warning: colour.yellow, info: colour.dim };

export const command = defineCommand({
  usage: 'doctor [flags]',
  description:
    'Checks the skills, the index, the cache and any installed hook, and names the file, line and cure of each fault.\nExits 1 on an error: something that is left out or does not work.',
  flags: { strict: { type: 'boolean', help: 'exit 1 on a warning too' }, ...JSON_FLAG, ...SOURCE_FLAGS },
  examples: ['activator doctor', 'activator doctor --skills ./skills --strict'],
  async run(flags) {
    const options = routingOptions(flags);
    const routing = checkRouting(options);
    const aboutHosts = !options.skills && !options.index;
    const diagnostics = [
      ...routing.diagnostics,
      ...(aboutHosts ? await checkInstallations(resolve(options.cwd ?? '.')) : []),
    ];
    const tally = (severity: Diagnostic['severity']): number =>
      diagnostics.filter((each) => each.severity === severity).length;
    if (flags.json) printJson({ skills: routing.skills, diagnostics });
    else {
      for (const diagnostic of diagnostics) print(PAINT[diagnostic.severity](formatDiagnostic(diagnostic)));
      print(
        `${count(routing.skills, 'skill')}, ${count(tally('error'), 'error')}, ${count(tally('warning'), 'warning')}.`,
      );
    }
    return tally('error') > 0 || (flags.strict && tally('warning') > 0) ? 1 : 0;
  },
});
