import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isScalar, Pair, Scalar } from 'yaml';
import type { Diagnostic } from '../base/diagnostic.js';
import { ActivatorError } from '../base/errors.js';
import { compareText } from '../base/records.js';
import { writeAtomically } from '../base/write.js';
import type { SkillFile } from '../skills/types.js';
import { asMap, commentsIn, newDocument, setItems, setProvenance, setValue, skillsMap } from './document.js';
import { keysOf, orphanDiagnostic, pair, slashed } from './locate.js';
import { hasHandEdits, mergeEntry, type Sources } from './merge.js';
import { readStored, type Stored, writeProvenance } from './provenance.js';
import { GENERATOR } from './schema.js';
import { type Item, LIST_KEYS, SCALAR_KEYS } from './types.js';
import { keyText, type SkillsFile } from './yaml-file.js';

/** One index file and the skills that belong in it. */
export interface IndexJob {
  path: string;
  file: SkillsFile | undefined;
  /** The user named the file. */
  named: boolean;
  skills: Map<SkillFile, Sources>;
}

/** What an index would become. Nothing is written until `writePlan`. */
export interface IndexPlan {
  path: string;
  /** The file's bytes when it was read. */
  before: Buffer | undefined;
  /** Its new text, unless it is up to date. */
  after: string | undefined;
  /** The keys of the entries that change. */
  changed: string[];
}

/** Changes an entry as a person would, after it has been refreshed. */
export type Revise = (skill: SkillFile, entry: Stored) => Stored;

export function planIndex(
  { path, file, named, skills }: IndexJob,
  diagnostics: Diagnostic[],
  revise?: Revise,
): IndexPlan {
  const document = file?.document ?? newDocument();
  const adopted = document.get('generated_by') !== GENERATOR;
  const map = skillsMap(document);
  const nodes = new Map(map.items.map((node) => [keyText(node.key), node]));
  const { entries, orphans } = file
    ? pair(file, [...skills.keys()], named)
    : { entries: new Map<SkillFile, never>(), orphans: [] };
  const changed: string[] = [];
  const unmarked = file?.unmarked ?? 'hand';

  for (const orphan of orphans) {
    const node = nodes.get(orphan.key);
    const comments = commentsIn(node?.key, node?.value);
    // What another tool's model wrote cannot be made again here, so it is kept like a hand edit.
    const edited =
      !orphan.values.provenance || orphan.faulty.size > 0 || hasHandEdits(readStored(orphan.values, unmarked));
    if (edited || comments.length > 0) diagnostics.push(orphanDiagnostic(path, orphan));
    else if (nodes.delete(orphan.key)) changed.push(orphan.key);
  }
  const kept = new Set(nodes.values());
  const paired = new Set([...entries.values()].map(({ key }) => key));
  const keys = keysOf(
    path,
    [...skills.keys()],
    [...nodes.keys()].filter((key) => !paired.has(key)),
  );
  const added: Pair[] = [];

  for (const [skill, sources] of skills) {
    const old = entries.get(skill);
    if (old?.malformed) continue;
    const key = keys.get(skill) as string;
    const stored = old && readStored(old.values, unmarked);
    const merged = mergeEntry(stored, sources);
    const next = revise ? revise(skill, merged) : merged;
    for (const faulty of old?.faulty ?? [])
      Object.assign(next.provenance, { [faulty]: stored?.provenance[faulty as 'tags'] ?? new Map() });
    const provenance = writeProvenance(next.provenance);
    const folder = slashed(dirname(path), skill.folder);
    const place = {
      name: skill.name === basename(skill.folder) ? undefined : skill.name,
      path: folder === key ? undefined : folder,
    };
    const stale = [...SCALAR_KEYS, ...LIST_KEYS].filter(
      (name) => !old?.faulty.has(name) && !sameItems(stored?.items[name], next.items[name]),
    );
    const current = old?.key === key && old.values.name === place.name && old.values.path === place.path;
    if (current && stale.length === 0 && isDeepStrictEqual(old.values.provenance ?? {}, provenance)) continue;

    const node = (old && nodes.get(old.key)) ?? new Pair(new Scalar(key), null);
    if (!kept.has(node)) added.push(node);
    if (isScalar(node.key)) node.key.value = key;
    const entry = asMap(document, node);
    setValue(entry, 'name', place.name);
    setValue(entry, 'path', place.path);
    for (const name of stale) setItems(entry, name, next.items[name]);
    setProvenance(entry, provenance);
    changed.push(key);
  }
  if (file && changed.length === 0 && !adopted) return { path, before: file.bytes, after: undefined, changed };

  map.items = interleave(
    map.items.filter((node) => kept.has(node)),
    added,
  );
  const text = document.toString({ lineWidth: 0, singleQuote: true });
  return {
    path,
    before: file?.bytes,
    after: file?.bytes.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text,
    changed,
  };
}

function sameItems(a: Item[] | undefined, b: Item[] | undefined): boolean {
  return (
    a?.length === b?.length &&
    (a ?? []).every(({ text, language }, i) => text === b?.[i]?.text && language === b[i]?.language)
  );
}

/** Puts new entries in alphabetical place, with a blank line between entries, and moves none of the old. */
function interleave(old: Pair[], added: Pair[]): Pair[] {
  const queue = added.sort((a, b) => compareText(keyText(b.key), keyText(a.key)));
  const fresh = new Set(added);
  const all: Pair[] = [];
  for (const node of old) {
    while (queue.length > 0 && keyText(queue.at(-1)?.key) < keyText(node.key)) all.push(queue.pop() as Pair);
    all.push(node);
  }
  return all.concat(queue.reverse()).map((node, i, list) => {
    if (isScalar(node.key) && (i === 0 || fresh.has(node) || fresh.has(list[i - 1] as Pair)))
      node.key.spaceBefore = i > 0;
    return node;
  });
}

export function writePlan({ path, before, after }: IndexPlan): void {
  if (after === undefined) return;
  writeAtomically(path, after, () => {
    const now = existsSync(path) ? readFileSync(path) : undefined;
    if (!isDeepStrictEqual(now, before)) {
      throw new ActivatorError(
        'conflict',
        `${path} changed while it was being updated, and was left alone. Run the command again.`,
      );
    }
  });
}
