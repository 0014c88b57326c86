import { importRules } from '../../../integrations/import-rules.js';
import { defineCommand, JSON_FLAG } from '../../command.js';
import { inert, note, print, printJson } from '../../output.js';
import { count, formatDiagnostic, shortPath } from '../../terminal.js';
import { CHANGE_FLAGS, printDiff } from './settings-change.js';

export const command = defineCommand({
  usage: 'import skill-rules.json [flags]',
  description:
    "Writes each rule's keywords, patterns, priority and enforcement into the skills' INDEX.yaml, as hand edits,\n" +
    'and names what it cannot carry over.',
  flags: {
    skills: { type: 'string', value: 'DIR', multiple: true, help: "the skills' folder (default: the file's own)" },
    out: { type: 'string', short: 'o', value: 'FILE', help: "the index to write (default: the folder's own)" },
    'dry-run': CHANGE_FLAGS['dry-run'],
    ...JSON_FLAG,
  },
  args: [1, 1],
  examples: ['activator import .claude/skills/skill-rules.json'],
  run({ skills: folders, out, 'dry-run': dryRun = false, json }, [file = '']) {
    const { imported, lost, plans, diagnostics } = importRules(file, { folders, out, check: dryRun });
    if (json) {
      const files = plans.map(({ path, after }) => ({ path, changed: after !== undefined }));
      printJson({ imported, lost, files, dryRun, diagnostics });
      return 0;
    }
    for (const diagnostic of diagnostics) note(formatDiagnostic(diagnostic));
    const paths = plans.map(({ path }) => shortPath(path)).join(', ');
    print(`${dryRun ? 'Would import' : 'Imported'} ${count(imported.length, 'rule')} into ${paths}.`);
    for (const { path, before, after } of plans) if (dryRun && after) printDiff(path, before?.toString(), after);
    if (lost.length > 0) print('Not carried over:');
    for (const { skill, key, reason } of lost) print(inert(`  ${skill}: ${key}: ${reason}`));
    return 0;
  },
});
