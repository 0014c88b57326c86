import { resolve } from 'node:path';
import { ActivatorError } from '../../base/errors.js';
import { editIndex } from '../../catalog/edit.js';

import { writePlan } from '../../catalog/plan.js';
import type { SkillEdit } from '../../catalog/skill-edit.js';
import { scoreFolder } from '../../quality/folder.js';
import { scoreText } from '../../quality/score.js';
import { leaderboardOf } from '../../quality/standings.js';
import type { TextOptions } from '../../quality/types.js';

import { compileFrom } from '../../routing/store/build.js';
import type { Effort } from '../effort.js';

/** Work that cannot pause, and takes seconds on a large folder. It runs in a worker thread, so that typing goes on. */
export const TASKS = {
  compile: compileFrom,

  /** Gives the files that it wrote. */
  editIndex({ folders, edits, out }: { folders: string[]; edits: Map<string, SkillEdit>; out?: string }) {
    const { plans, unknown } = editIndex(folders, edits, { out, check: true });
    if (unknown.length > 0) {
      const cure = 'Mend what "activator doctor" reports about it, or discard its changes.';
      throw new ActivatorError('not-found', `${unknown[0]} has no usable entry in its index. ${cure}`);
    }
    for (const plan of plans) writePlan(plan);
    return plans.map(({ path }) => path);
  },

  report: ({ text, ...options }: TextOptions & { text: string }) => scoreText(text, options),

  leaderboard(folders: string[], onProgress: Effort['onProgress']) {
    const scored = folders.map((folder) => scoreFolder(folder, { onProgress }));
    const reports = new Map(scored.flatMap(({ reports }) => reports).map((report) => [resolve(report.path), report]));
    return {
      rows: leaderboardOf([...reports.values()]),
      diagnostics: scored.flatMap(({ diagnostics }) => diagnostics),
    };
  },
};

export type Tasks = typeof TASKS;
