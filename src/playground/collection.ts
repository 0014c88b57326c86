import { basename, isAbsolute, relative, sep } from 'node:path';
import { ActivatorError } from '../base/errors.js';
import { type Overrides, readOverrides } from '../catalog/overrides.js';
import type { Located } from '../routing/places.js';
import { cacheKey, loadCache } from '../routing/store/cache.js';
import { PreviewStore } from '../routing/store/preview.js';
import { Store, type StoredSkill } from '../routing/store/store.js';
import { Table } from '../routing/store/table.js';
import { StampLog, type Stamps, unchanged } from '../skills/stamps.js';
import { type Drafts, editOf } from './drafts.js';
import { inWorker } from './worker/run.js';

/** An update replaces these folders, and would take an index in them along. */
const FOREIGN_SOURCES = ['plugin', 'system'];

/** The skills as they stood on disk at one moment. */
export class Collection {
  readonly skills: StoredSkill[];
  /** The folders that hold any skill. */
  readonly folders: string[];
  readonly overrides: Overrides;
  /** By path: a skill's id, with its folder where two share one. The page knows skills by these names. */
  readonly names = new Map<string, string>();
  private readonly numbers: Map<string, number>;
  private readonly stamps: Stamps;

  /** The router's cache is used where it is fresh, and never written. */
  static async load(located: Located): Promise<Collection> {
    const cached = loadCache(cacheKey(located));
    return new Collection(located, cached ?? new Store(Table.inMemory(await inWorker('compile', located), true)));
  }

  private constructor(
    readonly located: Located,
    readonly store: Store,
  ) {
    this.skills = Array.from({ length: store.summary.skills }, (_, number) => store.skill(number));
    this.folders = this.foldersOf(this.skills);
    const uses = new Map<string, number>();
    for (const { id } of this.skills) uses.set(id, (uses.get(id) ?? 0) + 1);
    for (const { id, path } of this.skills)
      this.names.set(path, uses.get(id) === 1 ? id : `${id} (${this.wayTo(path)})`);
    this.numbers = new Map(this.skills.map(({ path }, number) => [this.nameOf(path), number]));
    this.stamps = store.stamps();
    this.overrides = readOverrides(located.overrides, new StampLog(), []);
  }

  isCurrent(located: Located): boolean {
    return cacheKey(located) === cacheKey(this.located) && unchanged(this.stamps);
  }

  nameOf(path: string): string {
    return this.names.get(path) ?? path;
  }

  numberOf(name: string): number {
    const number = this.numbers.get(name);
    if (number === undefined) throw new ActivatorError('not-found', `There is no skill "${name}" any more.`);
    return number;
  }

  skill(name: string): StoredSkill {
    return this.store.skill(this.numberOf(name));
  }

  /** What a case calls the skill: its id, or its folder where that id is not its own alone. */
  nameInCases(name: string): string {
    const { id, path } = this.skill(name);
    return id === name ? id : basename(path);
  }

  /** The store as it would be with the drafts saved. */
  preview(drafts: Drafts): Store {
    const edits = Object.entries(drafts).map(
      ([name, draft]) => [this.numberOf(name), editOf(draft, this.skill(name))] as const,
    );
    return edits.length > 0 ? new PreviewStore(this.store, new Map(edits)) : this.store;
  }

  private foldersOf(skills: readonly StoredSkill[]): string[] {
    const roots = (this.located.roots ?? []).map(({ path }) => path);
    return roots.filter((root) => skills.some(({ path }) => isWithin(root, path)));
  }

  /** Why changes to a skill can be tried but not saved. */
  whyUnsaveable({ id, source }: StoredSkill): string | undefined {
    if (!this.located.roots) return 'Saving needs the skills themselves. Start the playground with --skills DIR too.';
    return FOREIGN_SOURCES.includes(source)
      ? `${id} is a ${source} skill, so an update would undo changes in its folder. Put them in activator.yaml.`
      : undefined;
  }

  /** Writes the drafts to the skills' indexes, and gives those files. */
  save(drafts: Drafts): Promise<string[]> {
    const edited = Object.entries(drafts).map(([name, draft]) => ({ skill: this.skill(name), draft }));
    for (const { skill } of edited) {
      const obstacle = this.whyUnsaveable(skill);
      if (obstacle) throw new ActivatorError('usage', obstacle);
    }
    const { index } = this.located;
    return inWorker('editIndex', {
      // One named index serves every folder, and is refreshed from them all.
      folders: index ? this.folders : this.foldersOf(edited.map(({ skill }) => skill)),
      edits: new Map(edited.map(({ skill, draft }) => [skill.path, editOf(draft, skill)])),
      out: index,
    });
  }

  /** A skill's folder from the one folder of skills; with several, only its whole path tells it apart. */
  private wayTo(path: string): string {
    return this.folders.length === 1 ? relative(this.folders[0] as string, path) : path;
  }
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}
