import { basename } from 'node:path';
import type { Diagnostic } from '../base/diagnostic.js';
import { type GenerateOptions, gatherJobs } from './generate.js';
import { type IndexPlan, planIndex, writePlan } from './plan.js';
import { applyEdit, type SkillEdit } from './skill-edit.js';

export interface EditResult {
  /** Each index, with its text before and after. */
  plans: IndexPlan[];
  /** The names in `edits` that match no skill. */
  unknown: string[];
  diagnostics: Diagnostic[];
}

/**
 * Refreshes the folders' indexes and makes hand edits in them, keeping comments. `edits` is keyed by a skill's
 * folder path, name or folder name. With `check`, nothing is written.
 */
export function editIndex(
  folders: readonly string[],
  edits: ReadonlyMap<string, SkillEdit>,
  options: GenerateOptions = {},
): EditResult {
  const diagnostics: Diagnostic[] = [];
  const unknown = new Set(edits.keys());
  const plans = gatherJobs(folders, options, diagnostics).map((job) =>
    planIndex(job, diagnostics, (skill, entry) => {
      const name = [skill.folder, skill.name, basename(skill.folder)].find((candidate) => edits.has(candidate));
      if (name === undefined) return entry;
      unknown.delete(name);
      return applyEdit(entry, edits.get(name) as SkillEdit);
    }),
  );
  if (!options.check) for (const plan of plans) writePlan(plan);
  return { plans, unknown: [...unknown], diagnostics };
}
