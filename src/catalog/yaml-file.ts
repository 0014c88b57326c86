import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import { type Diagnostic, reporter } from '../base/diagnostic.js';
import { ActivatorError, messageOf } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { readBytes, textOf } from '../base/read.js';
import { isRecord } from '../base/records.js';
import { checkPatterns } from './check-patterns.js';
import { checkEntry, ENTRY_KEYS, type Entry, GENERATOR, INDEX_VERSION, indexSchema } from './schema.js';

/** An INDEX.yaml or activator.yaml: both are a map of entries under `skills:`. */
export interface SkillsFile {
  path: string;
  /** As read, for telling whether it has changed since. */
  bytes: Buffer;
  document: Document;
  /** Who wrote the entries that have no provenance. */
  unmarked: 'hand' | 'model';
  entries: Map<string, FileEntry>;
}

export interface FileEntry {
  key: string;
  line: number | undefined;
  values: Entry;
  /** Keys with an unusable value. They are ignored, and never overwritten. */
  faulty: Set<string>;
  /** The entry itself is not a map. */
  malformed: boolean;
}

/** A file that cannot be used at all. */
class BrokenFile extends ActivatorError {
  readonly diagnostic: Diagnostic;

  constructor(path: string, line: number, message: string) {
    super('invalid-input', `${path}:${line}: ${message}`);
    this.diagnostic = { path, line, severity: 'error', code: 'broken-index', message };
  }
}

const MAX_NESTING = 100;

export function readSkillsFile(path: string, diagnostics: Diagnostic[]): SkillsFile {
  const bytes = readBytes(path, LIMITS.indexBytes);
  const lines = new LineCounter();
  const document = parseYaml(textOf(bytes, path), path, lines);
  const lineOf = (node: unknown): number | undefined =>
    isNode(node) && node.range ? lines.linePos(node.range[0]).line : undefined;
  const data = contentsOf(document, path, lineOf);
  const generator = String(data.generated_by ?? '');
  const file: SkillsFile = {
    path,
    bytes,
    document,
    unmarked: /\b(?:ai|llm|model)\b/i.test(generator) ? 'model' : 'hand',
    entries: new Map(),
  };

  const report = reporter(path, diagnostics);
  const skills = document.get('skills', true);
  const nodes = new Map(isMap(skills) ? skills.items.map((pair) => [keyText(pair.key), pair]) : []);
  for (const [key, raw] of Object.entries(data.skills ?? {})) {
    const pair = nodes.get(key);
    const line = lineOf(pair?.key);
    const fields = isMap(pair?.value) ? pair.value.items : [];
    const lineOfKey = (name: string): number | undefined =>
      lineOf(fields.find((field) => keyText(field.key) === name)?.key) ?? line;
    const faulty = new Set<string>();
    const values = checkEntry(raw, (name, message) => {
      faulty.add(name);
      report('warning', 'invalid-value', `In "${key}", ${message}`, lineOfKey(name));
    });
    const malformed = raw !== null && !isRecord(raw);
    if (malformed)
      report(
        'warning',
        'invalid-entry',
        `"${key}" is ignored. Make it a map of keys, such as keywords and priority.`,
        line,
      );
    for (const name of isRecord(raw) ? Object.keys(raw) : []) {
      const meant = misspeltKey(name);
      if (meant)
        report(
          'warning',
          'unknown-key',
          `In "${key}", "${name}" is ignored. Did you mean "${meant}"?`,
          lineOfKey(name),
        );
    }
    checkPatterns(values, (message) =>
      report('warning', 'invalid-pattern', `In "${key}", ${message}`, lineOfKey('intent_patterns')),
    );
    file.entries.set(key, { key, line, values, faulty, malformed });
  }
  return file;
}

export function keyText(key: unknown): string {
  return String(isScalar(key) ? key.value : key);
}

function misspeltKey(name: string): string | undefined {
  const bare = (key: string): string => key.toLowerCase().replace(/[-_ ]|s$|^confidence|^intent/g, '');
  return (ENTRY_KEYS as string[]).includes(name) ? undefined : ENTRY_KEYS.find((key) => bare(key) === bare(name));
}

function parseYaml(text: string, path: string, lineCounter: LineCounter): Document {
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  const conflict = /^<{7} /m.exec(text);
  if (conflict)
    throw new BrokenFile(
      path,
      lineAt(conflict.index),
      'This is an unresolved merge conflict. Keep one side and remove the markers.',
    );
  const deep = new RegExp(`(?:[[{]\\s*){${MAX_NESTING}}|(?:- ){${MAX_NESTING}}`).exec(text);
  if (deep)
    throw new BrokenFile(path, lineAt(deep.index), `Lists are nested more than ${MAX_NESTING} deep. Flatten them.`);
  // The library's own check for repeated keys takes quadratic time.
  const document = parseDocument(text, {
    lineCounter,
    uniqueKeys: false,
    stringKeys: true,
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
  });
  const [error] = document.errors;
  if (error)
    throw new BrokenFile(
      path,
      lineAt(error.pos[0]),
      `This is not valid YAML (${error.message}). Mend the line, or put its text in single quotes.`,
    );
  visit(document, {
    Map(_, map) {
      const seen = new Set<string>();
      const repeat = map.items.find(({ key }) => seen.has(keyText(key)) || !seen.add(keyText(key)))?.key;
      if (isNode(repeat))
        throw new BrokenFile(
          path,
          lineAt(repeat.range?.[0] ?? 0),
          `"${keyText(repeat)}" is given twice. Merge the two, or remove one.`,
        );
    },
  });
  return document;
}

function contentsOf(
  document: Document,
  path: string,
  lineOf: (node: unknown) => number | undefined,
): Record<string, unknown> {
  const broken = (key: string, message: string): BrokenFile => {
    return new BrokenFile(path, (isMap(document.contents) && lineOf(document.get(key, true))) || 1, message);
  };
  let data: unknown;
  try {
    data = document.toJS({ maxAliasCount: 10_000 }) ?? { skills: null };
  } catch (error) {
    throw broken('skills', `Its aliases cannot be expanded (${messageOf(error)}). Write the values out.`);
  }
  if (!isRecord(data)) throw broken('skills', 'This is not an index. It should be a map with the key "skills".');
  // Other tools put their own numbers, as strings, under this key.
  const ours = data.generated_by === GENERATOR || typeof data.version === 'number';
  if (ours && Number.parseInt(String(data.version), 10) > INDEX_VERSION) {
    throw broken(
      'version',
      `Format version ${data.version} is newer than this release reads (${INDEX_VERSION}). Upgrade skill-activator.`,
    );
  }
  const onlyHeader = Object.keys(data).every((key) => Object.hasOwn(indexSchema.shape, key));
  if (data.skills === undefined ? !onlyHeader : data.skills !== null && !isRecord(data.skills)) {
    throw broken(
      'skills',
      'This is not an index. "skills" should be a map from each skill\'s folder name to its entry.',
    );
  }
  if (Object.keys(data.skills ?? {}).length > LIMITS.skills) {
    throw new ActivatorError('limit', `${path} lists more than ${LIMITS.skills} skills. Split it.`);
  }
  return data;
}

/** For a file that was merely found: when it cannot be used, that is a diagnostic and routing goes on without it. */
export function unlessBroken<T>(path: string, diagnostics: Diagnostic[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ActivatorError)) throw error;
    diagnostics.push(
      error instanceof BrokenFile
        ? error.diagnostic
        : { path, severity: 'error', code: 'broken-index', message: error.message },
    );
    return undefined;
  }
}
