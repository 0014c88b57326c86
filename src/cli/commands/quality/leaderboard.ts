import { resolve } from 'node:path';
import { ActivatorError } from '../../../base/errors.js';
import { leaderboardOf } from '../../../quality/standings.js';
import type { QualityReport } from '../../../quality/types.js';
import { defineCommand, JSON_FLAG } from '../../command.js';
import { print, printJson } from '../../output.js';
import { shortPath } from '../../terminal.js';
import { renderStandings, renderThefts } from './render.js';
import { FILE_FLAGS, scoreTarget } from './targets.js';

export const command = defineCommand({
  usage: 'leaderboard [FILE|DIR...] [flags]',
  description: 'Ranks instruction files by composite, with the default weights. The default folder is ./skills.',
  flags: {
    skills: { type: 'string', value: 'DIR', multiple: true, help: 'a folder to rank; repeatable' },
    limit: { type: 'number', value: 'N', help: 'show only the best N' },
    markdown: { type: 'boolean', help: 'print a Markdown table' },
    format: FILE_FLAGS.format,
    ...JSON_FLAG,
  },
  args: [0, Number.POSITIVE_INFINITY],
  examples: ['activator leaderboard skills --limit 10', 'activator leaderboard skills --markdown'],
  async run({ skills = [], limit, markdown, format, json }, args): Promise<0> {
    if (limit !== undefined && !(Number.isInteger(limit) && limit > 0)) {
      throw new ActivatorError('usage', `--limit needs a whole number from 1 up, not ${limit}.`);
    }
    const targets = [...args, ...skills];
    const scored: QualityReport[] = [];
    for (const target of targets.length > 0 ? targets : ['skills'])
      for (const report of (await scoreTarget(target, { format })).reports) scored.push(report);
    const reports = [...new Map(scored.map((report) => [resolve(report.path), report])).values()];
    const rows = leaderboardOf(reports).slice(0, limit);
    if (json) printJson(rows);
    else if (markdown) {
      const lines = rows.map(({ rank, path, composite, grade, structural, coverage, security }) => {
        const file = shortPath(path).replace(/[\\`*_[\]<>|&~]/g, '\\$&');
        return `| ${[rank, file, composite.toFixed(1), grade, structural.toFixed(1), coverage, security.status].join(' | ')} |`;
      });
      print(
        [
          '| Rank | File | Score | Grade | Structural | Coverage | Security |',
          '|--:|---|--:|---|--:|--:|---|',
          ...lines,
        ].join('\n'),
      );
    } else print([renderStandings(rows), ...renderThefts(reports)].join('\n\n'));
    return 0;
  },
});
