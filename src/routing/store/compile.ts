import type { Catalog } from '../../catalog/load.js';
import type { CatalogSkill } from '../../catalog/types.js';
import { requiredText, usablePatterns } from '../../text/pattern.js';
import { comparable } from '../../text/phrases.js';
import { eachWord } from '../../text/words.js';
import { handlesOfItem } from '../evidence/handles.js';
import { SHORTEST_TYPO } from '../evidence/typos.js';
import { fieldsOf } from './fields.js';
import { Inverter } from './invert.js';
import { shaper } from './shape.js';
import { KEY, type PatternGuard, type Scope, type Summary } from './store.js';
import { writeTable } from './table.js';

const SCOPES: Scope[] = ['all', 'authored'];

/** Compiles a catalog into the table that a Store reads. */
export function compile({ skills, diagnostics, stamps }: Catalog, key: string): Uint32Array {
  const records = new Map<string, Uint32Array | string>();
  const shapeOf = shaper(skills);
  const inverter = new Inverter();
  const members = new Map<string, Set<number>>();
  const spellings = new Map<string, Set<string>>();
  const guards: Record<Scope, PatternGuard[]> = { all: [], authored: [] };

  for (const [number, skill] of skills.entries()) {
    const { body: _body, topics: _topics, ...stored } = skill;
    records.set(KEY.skill(number), JSON.stringify(stored));
    const texts = fieldsOf(skill);
    records.set(KEY.shape(number), JSON.stringify(shapeOf(texts, inverter.add(number, texts))));
    eachWord([...texts.name, ...texts.summary, ...texts.description].join(' '), (word) => {
      if (word.length >= SHORTEST_TYPO && /^[a-z]+$/.test(word))
        add(spellings, KEY.spellings(word[0] as string, word.length), word);
    });
    for (const name of [skill.name, skill.id]) add(members, KEY.named(comparable(name)), number);
    for (const scope of SCOPES) {
      const { keywords, tags, use_cases, intent_patterns } = textsIn(scope, skill);
      for (const text of [...keywords, ...tags, ...use_cases]) {
        for (const handle of handlesOfItem(scope, text)) add(members, KEY.listed(scope, handle), number);
      }
      const required = usablePatterns(intent_patterns).map(requiredText);
      if (required.length > 0)
        guards[scope].push([number, required.every(({ length }) => length > 0) ? required.flat() : ['']]);
    }
  }

  for (const [term, postings] of inverter.postings()) records.set(term, postings);
  for (const [name, numbers] of members) records.set(name, Uint32Array.from(numbers));
  for (const [name, words] of spellings) records.set(name, [...words].join(' '));
  for (const scope of SCOPES) records.set(KEY.patterns(scope), JSON.stringify(guards[scope]));
  const lowestThreshold = skills.reduce((lowest, { threshold }) => Math.min(lowest, threshold), 1);
  records.set(KEY.summary, JSON.stringify({ key, skills: skills.length, lowestThreshold } satisfies Summary));
  records.set(KEY.diagnostics, JSON.stringify(diagnostics));
  records.set(KEY.stampPaths, stamps.paths.join('\0'));
  records.set(KEY.stampValues, new Uint32Array(Float64Array.from(stamps.values).buffer));
  return writeTable(records);
}

function textsIn(scope: Scope, { lists }: CatalogSkill): Record<keyof CatalogSkill['lists'], string[]> {
  const entries = Object.entries(lists).map(([key, items]) => [
    key,
    items.filter(({ origin }) => scope === 'all' || origin !== 'derived').map(({ text }) => text),
  ]);
  return Object.fromEntries(entries);
}

function add<T>(sets: Map<string, Set<T>>, key: string, member: T): void {
  const set = sets.get(key);
  if (set) set.add(member);
  else sets.set(key, new Set([member]));
}
