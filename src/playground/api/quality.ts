import * as z from 'zod';
import { ActivatorError } from '../../base/errors.js';
import { detectFormat } from '../../quality/formats.js';
import { readInstructions } from '../../quality/surroundings.js';
import { findSkills } from '../../skills/crawl.js';
import type { Workbench } from '../workbench.js';
import { inWorker } from '../worker/run.js';
import { endpoint } from './endpoint.js';

export const leaderboard = endpoint(z.object({}), async (_, workbench, effort) => {
  const { collection } = await workbench.snapshot();
  const { rows, diagnostics } = await inWorker('leaderboard', collection.folders, effort);
  for (const { path } of rows) workbench.listedFiles.add(path);
  return {
    rows: rows.map((row) => ({ ...row, shown: workbench.shown(row.path) })),
    problems: diagnostics.map(({ path, message }) => `${workbench.shown(path)}: ${message}`),
  };
});

/** The text of a skill's SKILL.md, or of a file on the leaderboard. */
export const openFile = endpoint(
  z.union([z.strictObject({ skill: z.string() }), z.strictObject({ path: z.string() })]),
  async (wanted, workbench) => {
    const path = 'path' in wanted ? listed(wanted.path, workbench) : await listSkillFile(wanted.skill, workbench);
    return { path, name: workbench.shown(path), text: readInstructions(path) };
  },
);

/** With `path`, the text is scored as if it were that file. A `name` only tells the format. */
export const score = endpoint(
  z.object({
    text: z.string(),
    path: z.string().optional(),
    name: z.string().optional(),
    format: z.string().optional(),
  }),
  async ({ text, path, name, format = detectFormat(text, path ?? name) }, workbench, effort) =>
    inWorker('report', { text, format, path: path === undefined ? undefined : listed(path, workbench) }, effort),
);

async function listSkillFile(name: string, workbench: Workbench): Promise<string> {
  const folder = (await workbench.snapshot()).collection.skill(name).path;
  const [place] = findSkills(folder, [], { depth: 0 });
  if (!place) throw new ActivatorError('not-found', `${folder} holds no SKILL.md. Paste its text instead.`);
  workbench.listedFiles.add(place.file);
  return place.file;
}

function listed(path: string, workbench: Workbench): string {
  if (workbench.listedFiles.has(path)) return path;
  throw new ActivatorError('not-found', `${path} is not on the leaderboard. Paste its text instead.`);
}
