import { itemsOf } from '../../catalog/items.js';
import { resolveSkill, SWITCHED_OFF } from '../../catalog/resolve.js';
import { applyEdit, type SkillEdit } from '../../catalog/skill-edit.js';
import { ALWAYS } from '../evidence/handles.js';
import { type PatternGuard, type Scope, Store, type StoredSkill } from './store.js';

/**
 * A store as it would be after edits to some skills, without compiling again.
 * That is possible because no editable key reaches the word index.
 */
export class PreviewStore extends Store {
  private readonly edited: Map<number, StoredSkill>;

  /** `edits` is keyed by skill number. An edit that an index could not hold throws. */
  constructor(
    private readonly base: Store,
    edits: ReadonlyMap<number, SkillEdit>,
  ) {
    super(base.table);
    this.edited = new Map([...edits].map(([number, edit]) => [number, edited(base.skill(number), edit)]));
    const thresholds = [...this.edited.values()].map(({ threshold }) => threshold);
    this.summary.lowestThreshold = Math.min(base.summary.lowestThreshold, ...thresholds);
  }

  override skill(skill: number): StoredSkill {
    return this.edited.get(skill) ?? this.base.skill(skill);
  }

  override listed(scope: Scope, handle: string): Uint32Array {
    const listed = this.base.listed(scope, handle);
    return handle === ALWAYS ? Uint32Array.from([...listed, ...this.edited.keys()]) : listed;
  }

  override patternGuards(scope: Scope): PatternGuard[] {
    return this.base.patternGuards(scope);
  }
}

function edited(skill: StoredSkill, edit: SkillEdit): StoredSkill {
  const { description, whenToUse, priority, enforcement, threshold, lists, removed, manual, ...identity } = skill;
  const scalars = itemsOf(
    { description, when_to_use: whenToUse, priority, enforcement, confidence_threshold: threshold },
    'hand',
  );
  const { items } = applyEdit({ items: { ...scalars, ...lists }, provenance: {} }, edit);
  const kept = (keyword: string): boolean => items.keywords?.some(({ text }) => text === keyword) ?? false;
  const generated = lists.keywords.filter(({ origin }) => origin !== 'hand').map(({ text }) => text);
  const stillManual = manual === SWITCHED_OFF && edit.set?.auto_activate ? undefined : manual;
  return resolveSkill(
    { ...identity, manual: stillManual },
    items,
    [...removed, ...generated].filter((keyword) => !kept(keyword)),
  );
}
