import * as z from 'zod';
import type { SkillEdit } from '../catalog/skill-edit.js';
import { LIST_KEYS } from '../catalog/types.js';
import type { StoredSkill } from '../routing/store/store.js';

const lists = z.partialRecord(z.enum(LIST_KEYS), z.array(z.string())).optional();

const draftSchema = z.strictObject({
  added: lists,
  removed: lists,
  priority: z.enum(['high', 'medium', 'low']).optional(),
  confidence_threshold: z.number().min(0).optional(),
});

export const draftsSchema = z.record(z.string(), draftSchema).default({});

/** Unsaved changes to one skill. They name items, not whole lists, so an edit made meanwhile in the file survives. */
export type Draft = z.infer<typeof draftSchema>;

/** By the skill's name. */
export type Drafts = Record<string, Draft>;

export function editOf({ added, removed = {}, ...scalars }: Draft, skill: StoredSkill): SkillEdit {
  const shortened = LIST_KEYS.filter((key) => removed[key]?.length).map((key) => [
    key,
    skill.lists[key].map(({ text }) => text).filter((text) => !removed[key]?.includes(text)),
  ]);
  return { set: { ...scalars, ...Object.fromEntries(shortened) }, add: added };
}
