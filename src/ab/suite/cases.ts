import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import { ActivatorError } from '../../base/errors.js';
import { parseJson } from '../../base/json.js';
import { readBytes, readText } from '../../base/read.js';
import { isRecord } from '../../base/records.js';
import type { Case, InputFile } from '../types.js';
import { collecting, problemsIn, readDocument, refuseList } from './document.js';

const INPUT_FILE_BYTES = 20 * 1024 * 1024;

const text = z
  .string()
  .refine((value) => value.trim() !== '', 'empty. Fill it in')
  .refine((value) => !value.includes('\0'), 'holds a NUL character. Remove it');

/** skill-creator numbers its cases, and rows name them as text. */
export const caseId = z.preprocess((id) => (typeof id === 'number' ? String(id) : id), text);

const caseLine = z.object({
  id: caseId,
  category: z.string(),
  prompt: text,
  risk: z.enum(['low', 'medium', 'high']),
  criteria: z.array(text).min(1, 'empty. Say what a good response does'),
  files: z.array(text).optional(),
});

const creatorEval = z
  .object({
    id: caseId,
    prompt: text,
    expected_output: z.string().nullish(),
    expectations: z.array(text).nullish(),
    assertions: z.array(text).nullish(),
    files: z.array(text).nullish(),
  })
  .transform(({ id, prompt, expected_output, expectations, assertions, files }) => ({
    id,
    category: 'eval',
    prompt,
    risk: 'medium' as const,
    criteria: [...(expected_output?.trim() ? [expected_output] : []), ...(expectations ?? []), ...(assertions ?? [])],
    files: files ?? undefined,
  }))
  .refine(({ criteria }) => criteria.length > 0, 'nothing to judge by. Add expected_output or expectations');

interface Entry {
  parsed: z.ZodSafeParseResult<z.infer<typeof caseLine>>;
  place(keys: readonly PropertyKey[]): string;
}

/** Reads a cases.jsonl, or skill-creator's evals.json, and lists everything that is wrong with it. */
export function readCases(path: string): { cases: Case[]; problems: string[] } {
  const source = readText(path);
  const problems: string[] = [];
  const creator = /\.json$/i.test(path) && !isCaseLine(source.trimStart().split('\n', 1)[0] ?? '');
  const entries = collecting(problems, () => (creator ? evalEntries : lineEntries)(path, source)) ?? [];
  // skill-creator keeps evals.json in evals/, and names files from the skill's folder.
  const folder = dirname(resolve(path));
  const root = creator && basename(folder) === 'evals' ? dirname(folder) : folder;

  const cases: Case[] = [];
  const seen = new Map<string, Entry>();
  for (const read of entries) {
    const entry = collecting(problems, read);
    if (!entry) continue;
    const { parsed, place } = entry;
    if (parsed.error) {
      problems.push(...problemsIn(parsed.error, place));
      continue;
    }
    const { files: names = [], ...rest } = parsed.data;
    const first = seen.get(rest.id);
    if (first) problems.push(`${place([])}: duplicate id "${rest.id}", first used at ${first.place([])}. Rename one.`);
    else seen.set(rest.id, entry);
    const files = names.flatMap((name) => collecting(problems, () => readInput(root, name, place(['files']))) ?? []);
    cases.push(files.length > 0 ? { ...rest, files } : rest);
  }
  if (cases.length === 0 && problems.length === 0) problems.push(`${path}:1: there are no cases. Add one.`);
  return { cases, problems };
}

function isCaseLine(line: string): boolean {
  try {
    return 'prompt' in JSON.parse(line);
  } catch {
    return false;
  }
}

function lineEntries(path: string, source: string): (() => Entry)[] {
  refuseList(source, path);
  return source.split('\n').flatMap((row, index) => {
    const place = (): string => `${path}:${index + 1}`;
    return row.trim() ? [() => ({ parsed: caseLine.safeParse(parseJson(row, path, index + 1)), place })] : [];
  });
}

function evalEntries(path: string, source: string): (() => Entry)[] {
  const { value, place } = readDocument(path, source);
  if (!isRecord(value) || !Array.isArray(value.evals)) {
    const cure = 'Give skill-creator\'s {"evals": [...]}, or a .jsonl file with one case a line.';
    throw new ActivatorError('invalid-input', `${place(['evals'])}: there is no "evals" list. ${cure}`);
  }
  return value.evals.map((entry, index) => () => ({
    parsed: creatorEval.safeParse(entry),
    place: (keys) => place(['evals', index, ...keys]),
  }));
}

/** Input files are sent to a model, so a suite may name only its own. */
function readInput(root: string, name: string, place: string): InputFile {
  const file = resolve(root, name.replaceAll('\\', '/'));
  const fail = (problem: string): ActivatorError => new ActivatorError('invalid-input', `${place}: ${problem}`);
  let bytes: Buffer;
  try {
    bytes = readBytes(file, INPUT_FILE_BYTES);
  } catch (error) {
    throw error instanceof ActivatorError ? fail(error.message) : error;
  }
  const path = relative(root, file);
  if ([path, relative(realpathSync(root), realpathSync(file))].some(leadsOut)) {
    throw fail(`"${name}" lies outside ${root}. Copy it into that folder.`);
  }
  return { path: path.replaceAll(sep, '/'), bytes, executable: (statSync(file).mode & 0o100) !== 0 };
}

export function leadsOut(relativePath: string): boolean {
  return isAbsolute(relativePath) || relativePath.split(/[\\/]/).includes('..');
}
