import { basename, join } from 'node:path';
import type { Diagnostic } from '../base/diagnostic.js';
import { ActivatorError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { isRecord } from '../base/records.js';
import { admit } from '../hosts/admit.js';
import type { FoundSkill, SkillRoot } from '../hosts/types.js';
import { findSkills } from '../skills/crawl.js';
import { readSkill } from '../skills/read.js';
import { StampLog, type Stamps } from '../skills/stamps.js';
import type { Skill, SkillFile } from '../skills/types.js';
import { findIndex, folderOf, orphanDiagnostic, pair } from './locate.js';
import { mergeEntry } from './merge.js';
import { type Overrides, readOverrides } from './overrides.js';
import { readStored, type Stored } from './provenance.js';
import { resolveSkill } from './resolve.js';
import { INDEX_FILE } from './schema.js';
import { sourcesOfFile, sourcesOfObject } from './sources.js';
import type { CatalogSkill } from './types.js';
import { findVectors, vectorsPath } from './vectors/file.js';
import type { VectorsFile } from './vectors/types.js';
import { readSkillsFile, type SkillsFile, unlessBroken } from './yaml-file.js';

/** Where a catalog comes from. All paths are absolute. */
export interface Places {
  /** Absent: route on `index` alone. */
  roots?: SkillRoot[];
  /** Takes the place of each root's own index. */
  index?: string;
  /** activator.yaml files, strongest first. They need not exist. */
  overrides: string[];
}

export interface Catalog {
  skills: CatalogSkill[];
  diagnostics: Diagnostic[];
  /** Tells whether loading again would give anything else. */
  stamps: Stamps;
  /** By a skill's folder: where its index is, or would be. */
  indexOf?: Map<string, string>;
  /** Those that lie beside the indexes. */
  vectors?: VectorsFile[];
}

export function loadCatalog({ roots, index, overrides }: Places): Catalog {
  const log = new StampLog();
  const diagnostics: Diagnostic[] = [];
  const override = readOverrides(overrides, log, diagnostics);
  if (index) log.watch(index);
  const named = index ? readSkillsFile(index, diagnostics) : undefined;
  const indexOf = new Map<string, string>();
  const skills = roots
    ? fromFolders(roots, named, override, log, diagnostics, indexOf)
    : named
      ? fromIndex(named, override)
      : [];
  checkCount(skills.length);
  const vectors = [...new Set(index ? [index] : indexOf.values())].map(vectorsPath).flatMap((path) => {
    log.watch(path);
    return findVectors(path, diagnostics) ?? [];
  });
  // Hosts share folders, so one file can be met more than once.
  const distinct = new Map(diagnostics.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic]));
  return { skills, diagnostics: [...distinct.values()], stamps: log.stamps(), indexOf, vectors };
}

function fromFolders(
  roots: SkillRoot[],
  named: SkillsFile | undefined,
  override: Overrides,
  log: StampLog,
  diagnostics: Diagnostic[],
  indexOf: Map<string, string>,
): CatalogSkill[] {
  const read = new Map<string, SkillFile | undefined>();
  const stored = new Map<SkillFile, Stored>();
  const applyIndex = (file: SkillsFile, skills: SkillFile[]): void => {
    const { entries, orphans } = pair(file, skills, file === named);
    for (const [skill, entry] of entries) stored.set(skill, readStored(entry.values, file.unmarked));
    for (const orphan of orphans) diagnostics.push(orphanDiagnostic(file.path, orphan));
  };
  const found = roots.flatMap((root): FoundSkill[] => {
    const skills = findSkills(root.path, diagnostics, { depth: root.depth, log }).flatMap((place) => {
      if (!read.has(place.file)) read.set(place.file, readSkill(place, diagnostics));
      return read.get(place.file) ?? [];
    });
    const wanted = !named && (skills.length > 0 || root.source === 'custom');
    const own =
      wanted &&
      unlessBroken(join(root.path, INDEX_FILE), diagnostics, () => findIndex(root.path, skills, diagnostics, log));
    if (own) applyIndex(own, skills);
    const index = (named ?? (own || undefined))?.path ?? join(root.path, INDEX_FILE);
    for (const { folder } of skills) if (own || !indexOf.has(folder)) indexOf.set(folder, index);
    return skills.map((skill) => ({ root, skill }));
  });
  if (named) applyIndex(named, [...new Set(found.map(({ skill }) => skill))]);

  return admit(found, log, diagnostics).map(({ root, skill, id, refusal }) => {
    const sources = sourcesOfFile(skill, root.path, diagnostics);
    const { items, removed } = mergeEntry(stored.get(skill), sources);
    const identity = {
      name: skill.name,
      id,
      path: skill.folder,
      source: root.source,
      manual: refusal,
      body: skill.body,
      topics: sources.topics,
    };
    return resolveSkill(identity, { ...items, ...override(identity) }, removed);
  });
}

function fromIndex(file: SkillsFile, override: Overrides): CatalogSkill[] {
  return [...file.entries.values()]
    .filter(({ malformed }) => !malformed)
    .map((entry) => {
      const path = folderOf(file.path, entry);
      const name = entry.values.name || (entry.key.includes('/') ? basename(entry.key) : entry.key);
      const identity = { name, id: name, path, source: 'custom' };
      return resolveSkill(identity, { ...readStored(entry.values, file.unmarked).items, ...override(identity) });
    });
}

/** Skills given as objects. No file is read, so nothing but the objects decides the result. */
export function catalogOf(objects: readonly Skill[]): Catalog {
  checkCount(objects.length);
  const diagnostics: Diagnostic[] = [];
  const text = (value: unknown): string => (typeof value === 'string' ? value : '');
  const skills = objects.flatMap((object, position) => {
    if (!isRecord(object) || !text(object.name).trim()) {
      const message = 'This skill has no name and is left out. Give it one, as a string.';
      diagnostics.push({ path: `skills[${position}]`, severity: 'error', code: 'invalid-entry', message });
      return [];
    }
    const skill = { ...object, description: text(object.description), body: text(object.body) };
    const { name, id, path, source, body } = skill;
    const identity = { name, id: text(id) || name, path: text(path), source: text(source) || 'memory', body };
    return resolveSkill(identity, mergeEntry(undefined, sourcesOfObject(skill, diagnostics)).items);
  });
  return { skills, diagnostics, stamps: { paths: [], values: [] } };
}

function checkCount(skills: number): void {
  if (skills > LIMITS.skills)
    throw new ActivatorError('limit', `${skills} skills are over the limit of ${LIMITS.skills}. Route over fewer.`);
}
