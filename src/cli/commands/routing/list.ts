import { existsSync } from 'node:fs';
import { withRouter } from '../../../routing/open.js';
import { locate } from '../../../routing/places.js';
import { defineCommand, type ExitCode, JSON_FLAG } from '../../command.js';
import { inert, note, print, printJson } from '../../output.js';
import { routingOptions, SOURCE_FLAGS } from '../../routing-flags.js';
import { clip, colour, count, shortPath } from '../../terminal.js';
import { noteDiagnostics } from './view.js';

type Options = ReturnType<typeof routingOptions>;

export const NO_SKILLS =
  'No skills were found. Put each in ./skills/NAME/SKILL.md, or name their folder with --skills DIR.';

export const command = defineCommand({
  usage: 'list [flags]',
  description: 'Lists the skills found, including those that are never suggested.',
  flags: { ...JSON_FLAG, ...SOURCE_FLAGS },
  examples: ['activator list', 'activator list --host codex --json'],
  run: (flags) => listSkills(routingOptions(flags), flags.json),
});

export async function listSkills(options: Options, json = false): Promise<ExitCode> {
  const { skills, diagnostics } = await withRouter(options, (router) => ({
    skills: router.skills,
    diagnostics: router.diagnostics,
  }));
  if (json) {
    printJson(
      skills.map(({ name, id, description, path, source, priority, auto_activate }) => ({
        name,
        id,
        description,
        path,
        source,
        priority,
        auto_activate,
      })),
    );
    return 0;
  }
  const width = Math.min(
    40,
    skills.reduce((widest, { id = '' }) => Math.max(widest, id.length), 0),
  );
  for (const { id = '', description, source = '', auto_activate } of skills) {
    print(
      `${colour.bold(inert(id).padEnd(width))}  ${colour.dim(source.padEnd(7))}  ${auto_activate ? '' : colour.yellow('(manual) ')}${clip(description, 80)}`,
    );
  }
  note(skills.length > 0 ? count(skills.length, 'skill') : NO_SKILLS);
  noteDiagnostics(diagnostics);
  return 0;
}

export function listFolders(options: Options, json = false): ExitCode {
  const folders = (locate(options).roots ?? [])
    .filter(({ path }) => existsSync(path))
    .map(({ path, source }) => ({ path, source }));
  if (json) printJson(folders);
  else for (const { path, source } of folders) print(`${source.padEnd(7)}  ${shortPath(path)}`);
  return 0;
}
