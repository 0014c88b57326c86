import { resolve } from 'node:path';
import { scoreFolder, scoreText } from '../../quality/score.js';
import { leaderboardOf } from '../../quality/standings.js';
import type { TextOptions } from '../../quality/types.js';

export type OnProgress = (done: number, total: number) => void;

/** The scorer's work. It cannot pause, and on a large folder it is long, so it runs in a worker thread. */
export const TASKS = {
  report: ({ text, ...options }: TextOptions & { text: string }) => scoreText(text, options),

  leaderboard(folders: string[], onProgress: OnProgress) {
    const scored = folders.map((folder) => scoreFolder(folder, { onProgress }));
    const reports = new Map(scored.flatMap(({ reports }) => reports).map((report) => [resolve(report.path), report]));
    return {
      rows: leaderboardOf([...reports.values()]),
      diagnostics: scored.flatMap(({ diagnostics }) => diagnostics),
    };
  },
};

export type Tasks = typeof TASKS;
