import type { Diagnostic } from '../../base/diagnostic.js';
import type { CatalogSkill } from '../../catalog/types.js';
import type { Stamps } from '../../skills/stamps.js';
import { StoredMeaning } from '../semantic/stored.js';
import type { Shape } from './shape.js';
import type { Table } from './table.js';

export type StoredSkill = Omit<CatalogSkill, 'body' | 'topics'>;

/** A skill that has patterns, and the strings of which a message must hold one for any of them to match. */
export type PatternGuard = [skill: number, required: string[]];

export interface Summary {
  /** What the table was compiled from, and by which build. */
  key: string;
  skills: number;
  lowestThreshold: number;
}

/** `all` covers every keyword, tag and use case; `authored` leaves the derived ones out. */
export const SCOPES = ['all', 'authored'] as const;
export type Scope = (typeof SCOPES)[number];

/** The keys of the compiled table. */
export const KEY = {
  summary: '#summary',
  diagnostics: '#diagnostics',
  stampPaths: '#stamp-paths',
  stampValues: '#stamp-values',
  patterns: (scope: Scope) => `#patterns ${scope}`,
  skill: (skill: number) => `#skill ${skill}`,
  shape: (skill: number) => `#shape ${skill}`,
  /** The skills whose lists hold a word under this handle. */
  listed: (scope: Scope, handle: string) => `#listed ${scope} ${handle}`,
  named: (name: string) => `#named ${name}`,
  /** The words of names and descriptions with this first letter and length. */
  spellings: (first: string, length: number) => `#spellings ${first}${length}`,
} as const;

const NONE = new Uint32Array();

/** Compiled skills. The same bytes serve from memory and from the cache, so the two cannot disagree. */
export class Store {
  readonly summary: Summary;
  /** Absent where the skills have no vectors. */
  readonly meaning: StoredMeaning | undefined;
  private readonly parsed = new Map<string, unknown>();

  constructor(readonly table: Table) {
    this.meaning = StoredMeaning.in(table);
    this.summary = this.json(KEY.summary);
  }

  skill(skill: number): StoredSkill {
    return this.json(KEY.skill(skill));
  }

  shape(skill: number): Shape {
    return this.json(KEY.shape(skill));
  }

  /** For a term, or two with a space between. */
  postings(term: string): Uint32Array {
    return this.table.words(term) ?? NONE;
  }

  listed(scope: Scope, handle: string): Uint32Array {
    return this.table.words(KEY.listed(scope, handle)) ?? NONE;
  }

  named(name: string): Uint32Array {
    return this.table.words(KEY.named(name)) ?? NONE;
  }

  spellings(first: string, length: number): string[] {
    return this.table.text(KEY.spellings(first, length))?.split(' ') ?? [];
  }

  patternGuards(scope: Scope): PatternGuard[] {
    return this.json(KEY.patterns(scope));
  }

  diagnostics(): Diagnostic[] {
    return this.json(KEY.diagnostics);
  }

  stamps(): Stamps {
    const paths = this.table.text(KEY.stampPaths);
    return {
      paths: paths ? paths.split('\0') : [],
      values: new Float64Array(this.postings(KEY.stampValues).slice().buffer),
    };
  }

  private json<T>(key: string): T {
    if (!this.parsed.has(key)) this.parsed.set(key, JSON.parse(this.table.text(key) ?? 'null'));
    return this.parsed.get(key) as T;
  }
}
