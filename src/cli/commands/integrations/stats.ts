import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { ActivatorError } from '../../../base/errors.js';
import { writeAtomically } from '../../../base/write.js';
import { HOSTS, hostNamed, namesOf } from '../../../hosts/registry.js';
import { casesOf } from '../../../integrations/stats/cases.js';
import { replay } from '../../../integrations/stats/replay.js';
import type { Miss, Stats } from '../../../integrations/stats/types.js';
import { defineCommand, type ExitCode, JSON_FLAG } from '../../command.js';
import { note, print, printJson } from '../../output.js';
import { ROUTING_FLAGS, routingOptions } from '../../routing-flags.js';
import { clip, colour, count, formatDiagnostic, progress, shortPath } from '../../terminal.js';

const { 'no-cache': _noCache, ...routingFlags } = ROUTING_FLAGS;

const DAY_MS = 24 * 60 * 60 * 1000;
/** How many lines of each list the plain report shows. */
const SHOWN = { skills: 40, idle: 30, misses: 10 };

const MISS_TITLES: Record<Miss['kind'], string> = {
  'not-suggested': 'Invoked, though we would not have suggested it',
  'not-invoked': 'We would have suggested it, and the conversation went without',
};

export const command = defineCommand({
  usage: 'stats [flags]',
  description:
    "Replays the prompts in the hosts' local transcripts against today's skills.\n" +
    'Nothing leaves the machine, and no prompt is stored without --export.',
  flags: {
    ...routingFlags,
    host: { ...ROUTING_FLAGS.host, help: "read only this host's transcripts" },
    project: { ...ROUTING_FLAGS.project, help: 'only prompts typed in this folder or below it' },
    days: { type: 'number', value: 'N', help: 'only prompts of the last N days' },
    export: { type: 'string', value: 'FILE', help: 'write the likely misses to a new file, as cases for eval' },
    ...JSON_FLAG,
  },
  examples: ['activator stats', 'activator stats --host claude --project . --days 30 --export misses.jsonl'],
  async run(flags): Promise<ExitCode> {
    const readable = HOSTS.filter(({ transcripts }) => transcripts);
    const hosts = flags.host === undefined ? readable : [hostNamed(flags.host)];
    if (!hosts.every((host) => readable.includes(host))) {
      throw new ActivatorError('usage', `Transcripts can be read only for: ${namesOf(readable)}.`);
    }
    if (flags.days !== undefined && flags.days <= 0) throw new ActivatorError('usage', '--days needs a number over 0.');
    if (flags.export !== undefined && existsSync(flags.export)) {
      throw new ActivatorError('usage', `${flags.export} exists, and may hold cases that you edited. Name a new file.`);
    }

    const options = routingOptions(flags);
    const stats = await replay({
      hosts,
      options,
      project: flags.project === undefined ? undefined : resolve(flags.project),
      since: flags.days && Date.now() - flags.days * DAY_MS,
      onProgress: progress('Replaying conversations'),
    });

    if (flags.json) printJson(stats);
    else {
      for (const diagnostic of stats.diagnostics) note(formatDiagnostic(diagnostic));
      print(stats.conversations > 0 ? report(stats) : `No conversations were found for: ${namesOf(hosts)}.`);
    }
    if (flags.export !== undefined) {
      const cases = casesOf(stats.misses);
      writeAtomically(flags.export, cases.map((line) => `${line}\n`).join(''));
      note(
        `Wrote ${count(cases.length, 'case')} to ${shortPath(resolve(flags.export))}. It holds your prompts: read it before you share it.`,
      );
    }
    return 0;
  },
});

function report({ conversations, prompts, hinted, skills, neverFired, misses }: Stats): string {
  const rows = skills
    .filter(({ suggested, invoked }) => suggested + invoked > 0)
    .map(({ id, path, suggested, invoked, both }) => {
      const numbers = [suggested, invoked, both].map((n) => String(n).padStart(9)).join('');
      return `${numbers}  ${clip(id, 60)}${path ? '' : colour.dim(' (not on disk)')}`;
    });
  const sections = [
    `${count(prompts, 'prompt')} in ${count(conversations, 'conversation')}; ${hinted} would get a suggestion.`,
    section('suggested  invoked     both  skill', rows, SHOWN.skills),
    section(
      'Never suggested or invoked:',
      neverFired.map((id) => `  ${clip(id, 60)}`),
      SHOWN.idle,
    ),
    ...Object.entries(MISS_TITLES).map(([kind, title]) => {
      const lines = misses
        .filter((miss) => miss.kind === kind)
        .map(({ skill, message }) => `  ${clip(skill, 40)}: ${colour.dim(clip(message, 80))}`);
      return section(`${title}:`, lines, SHOWN.misses);
    }),
  ];
  return sections.filter(Boolean).join('\n\n');
}

function section(title: string, lines: string[], most: number): string {
  if (lines.length === 0) return '';
  const more = lines.length > most ? [`  and ${lines.length - most} more, which --json lists`] : [];
  return [colour.bold(title), ...lines.slice(0, most), ...more].join('\n');
}
