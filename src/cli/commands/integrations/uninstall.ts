import { applyChange, planUninstall } from '../../../integrations/install/install.js';
import { defineCommand } from '../../command.js';
import { print, printJson } from '../../output.js';
import { shortPath } from '../../terminal.js';
import { CHANGE_FLAGS, printDiff, targetOf } from './settings-change.js';

export const command = defineCommand({
  usage: 'uninstall claude|codex|gemini|copilot [flags]',
  description: "Takes the hook out of the host's settings, and keeps everything else in them.",
  flags: CHANGE_FLAGS,
  args: [1, 1],
  examples: ['activator uninstall claude', 'activator uninstall gemini --project'],
  run({ project, 'dry-run': dryRun = false, json }, [hostName = '']) {
    const target = targetOf(hostName, { project });
    const change = planUninstall(target);
    const { file, before, after } = change;
    const changed = after !== before;
    if (!dryRun) applyChange(change);

    if (json) printJson({ host: target.host.name, path: file.path, changed, dryRun });
    else {
      const state = !changed ? 'is not in' : dryRun ? 'would be taken out of' : 'is now out of';
      print(`The ${target.host.title} hook ${state} ${shortPath(file.path)}.`);
      if (dryRun && changed) printDiff(file.path, before, after);
      if (!changed) print(`For ${project ? 'your own settings, leave out' : "a project's settings, add"} --project.`);
    }
    return 0;
  },
});
