import { dirname, relative } from 'node:path';
import { type Diagnostic, type Report, reporter } from '../base/diagnostic.js';
import { isRecord } from '../base/records.js';
import type { Skill, SkillFile } from '../skills/types.js';
import { checkPatterns } from './check-patterns.js';
import { deriveEntry } from './derive.js';
import { itemsOf } from './items.js';
import type { Sources } from './merge.js';
import { checkEntry, ENTRY_KEYS, type Entry } from './schema.js';
import { LIST_KEYS } from './types.js';

/** What a skill itself says, and what can be derived from it. */
export interface SkillSources extends Sources {
  topics: string[];
}

const AUTHORED_KEYS = ENTRY_KEYS.filter((key) => !['name', 'path', 'provenance', 'description'].includes(key));
const TOPIC_KEYS = ['tags', 'keywords', 'category', 'domain', 'triggers', 'trigger'];

export function sourcesOfFile(skill: SkillFile, root: string, diagnostics: Diagnostic[]): SkillSources {
  const { frontmatter } = skill;
  const raw = { when_to_use: frontmatter['when-to-use'], ...frontmatter };
  const entry = authoredEntry(raw, reporter(skill.file, diagnostics), skill.keyLines);
  if (/^(?:true|yes|on)$/i.test(String(frontmatter['disable-model-invocation']))) entry.auto_activate = false;

  const categories = relative(root, dirname(skill.folder))
    .split(/[\\/]/)
    .filter((part) => part && part !== 'skills' && !part.startsWith('.'));
  const metadata = isRecord(frontmatter.metadata) ? frontmatter.metadata : {};
  const topics = TOPIC_KEYS.flatMap((key) => [metadata[key], key in entry ? undefined : frontmatter[key]])
    .flatMap((value) => (typeof value === 'string' ? value.split(',') : Array.isArray(value) ? value : []))
    .flatMap((topic) => (typeof topic === 'string' && topic.trim() ? [topic.trim()] : []));
  return sourcesOf(skill, entry, [...categories, ...topics]);
}

export function sourcesOfObject(skill: Skill, diagnostics: Diagnostic[]): SkillSources {
  return sourcesOf(skill, authoredEntry(skill, reporter(skill.path ?? skill.name, diagnostics)), []);
}

function authoredEntry(raw: object, report: Report, lines?: ReadonlyMap<string, number>): Entry {
  const entry = checkEntry(
    raw,
    (key, message) => report('warning', 'invalid-value', message, lines?.get(key)),
    AUTHORED_KEYS,
  );
  checkPatterns(entry, (message) =>
    report('warning', 'invalid-pattern', `In intent_patterns, ${message}`, lines?.get('intent_patterns')),
  );
  return entry;
}

function sourcesOf({ name, description, body = '' }: Skill, entry: Entry, topics: string[]): SkillSources {
  const frontmatter = itemsOf({ ...entry, description }, 'frontmatter');
  for (const key of LIST_KEYS) if (frontmatter[key]?.length === 0) delete frontmatter[key];
  const material = { name, description: [description, entry.when_to_use ?? ''].join('\n\n'), body, topics };
  return { frontmatter, derived: itemsOf(deriveEntry(material), 'derived'), topics };
}
