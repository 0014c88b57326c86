import { realpathSync } from 'node:fs';
import type { Diagnostic } from '../../../base/diagnostic.js';
import { checkHost } from '../../../integrations/check.js';
import { clearFailures } from '../../../integrations/hook/failures.js';
import { applyChange, planInstall } from '../../../integrations/install/install.js';
import { createRouter } from '../../../routing/create.js';
import { defineCommand } from '../../command.js';
import { note, print, printJson } from '../../output.js';
import { ROUTING_FLAGS, routingOptions } from '../../routing-flags.js';
import { count, formatDiagnostic, shortPath } from '../../terminal.js';
import { CHANGE_FLAGS, printDiff, targetOf } from './settings-change.js';

const { limit, threshold, profile } = ROUTING_FLAGS;

export const command = defineCommand({
  usage: 'install claude|codex|gemini|copilot [flags]',
  description: "Registers the hook in the host's settings, keeps everything else in them, and tries the hook out.",
  flags: { ...CHANGE_FLAGS, limit, threshold, profile },
  args: [1, 1],
  examples: ['activator install claude', 'activator install codex --project --dry-run'],
  run({ project, 'dry-run': dryRun = false, json, ...rest }, [hostName = '']) {
    const target = targetOf(hostName, { project });
    const { host, scope, cwd } = target;
    const { limit, threshold, profile } = routingOptions(rest);
    const tuning = { limit, threshold, profile };
    const cli = realpathSync(process.argv[1] ?? '');
    const change = planInstall(target, { node: process.execPath, cli }, tuning);
    const { file, before, after } = change;
    const changed = after !== before;

    // This warms the cache, and refuses a wrong value before it is written into the settings.
    const { skills } = createRouter({ ...tuning, cwd, host: host.name, cache: !dryRun });
    const diagnostics: Diagnostic[] = [];
    if (!dryRun) {
      applyChange(change);
      clearFailures();
      diagnostics.push(...checkHost(host, cwd));
    }
    if (scope === 'user' && /[\\/](?:_npx|dlx)[\\/]/.test(cli)) {
      const message =
        "This copy lies in a package runner's cache, which may be cleared. Install the package, then run this again.";
      diagnostics.push({ path: cli, severity: 'warning', code: 'temporary-copy', message });
    }
    const trustStep = host.hook.trustStep(scope);

    if (json) {
      printJson({ host: host.name, path: file.path, changed, dryRun, skills: skills.length, trustStep, diagnostics });
      return 0;
    }
    const state = !changed ? 'is already in' : dryRun ? 'would be written to' : 'is now in';
    print(`The ${host.title} hook ${state} ${shortPath(file.path)}.`);
    if (dryRun && changed) printDiff(file.path, before, after);
    print(`${host.title} has ${count(skills.length, 'skill')} here.`);
    for (const diagnostic of diagnostics) note(formatDiagnostic(diagnostic));
    if (changed && trustStep) print(`Left to you: ${trustStep}`);
    return 0;
  },
});
