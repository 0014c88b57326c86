import { basename, dirname, resolve } from 'node:path';
import * as z from 'zod';
import { ActivatorError } from '../../base/errors.js';
import { parseJson, parseJsonLines, validate } from '../../base/json.js';
import { readText } from '../../base/read.js';
import { isRecord } from '../../base/records.js';

/** A labelled message. Skills are named by folder, name or id. */
export interface RoutingCase {
  id: string;
  message: string;
  /** Any one of these is right; with `all`, each is needed. */
  expect: string[];
  /** None of these may be suggested. */
  reject: string[];
  /** Nothing at all may be suggested. */
  none?: boolean;
  all?: boolean;
  /** A label of the author's, for grouping. */
  kind?: string;
}

const names = z.union([z.array(z.string()), z.string().transform((name) => [name])]).default([]);
const caseSchema = z
  .object({
    id: z.union([z.string(), z.number().transform(String)]).optional(),
    message: z.string(),
    expect: names,
    reject: names,
    none: z.boolean().optional(),
    all: z.boolean().optional(),
    kind: z.string().optional(),
  })
  .refine(
    ({ expect, reject, none }) => none || expect.length + reject.length > 0,
    'give "expect", "reject" or "none": true',
  )
  .refine(({ expect, none }) => !(none && expect.length > 0), '"none" and "expect" contradict each other; drop one');

const triggerSchema = z
  .object({ query: z.string().optional(), prompt: z.string().optional(), should_trigger: z.boolean() })
  .refine(({ query, prompt }) => (query ?? prompt) !== undefined, 'give the message as "query" or "prompt"');

/**
 * Reads JSON lines of cases, skill-creator's list of trigger queries, or the `triggers` of an eval-suite.json.
 * The last two are about one skill: `skill` if given, else the one that the file names or lies in.
 */
export function readCases(path: string, skill?: string): RoutingCase[] {
  const text = readText(path);
  const cases = isOneDocument(text) ? fromDocument(parseJson(text, path), path, skill) : fromLines(text, path);
  if (cases.length === 0)
    throw new ActivatorError(
      'invalid-input',
      `${path} holds no cases. Add a line such as {"message": "…", "expect": ["a-skill"]}.`,
    );
  return cases;
}

function isOneDocument(text: string): boolean {
  const [first = ''] = text.trimStart().split('\n', 1);
  return (
    first.startsWith('[') || first.trim() === '{' || (first.includes('"triggers"') && !first.includes('"message"'))
  );
}

function fromLines(text: string, path: string): RoutingCase[] {
  return parseJsonLines(text, path, caseSchema).map(({ line, value }) => ({
    ...value,
    id: value.id ?? `line-${line}`,
  }));
}

function fromDocument(document: unknown, path: string, skill?: string): RoutingCase[] {
  const suite = isRecord(document) ? document : {};
  const rows = Array.isArray(document) ? document : 'message' in suite ? [suite] : suite.triggers;
  if (!Array.isArray(rows))
    throw new ActivatorError('invalid-input', `${path} has no "triggers" list. Add one, or write one case a line.`);
  const folder = dirname(resolve(path));
  const named = [suite.skill_name, suite.skill].find((name) => typeof name === 'string');
  const subject = skill ?? named ?? basename(/^evals?$/.test(basename(folder)) ? dirname(folder) : folder);
  return rows.map((row, i) => {
    const place = `${path}, item ${i + 1}`;
    if (isRecord(row) && 'message' in row) return { id: `item-${i + 1}`, ...validate(caseSchema, row, place) };
    const { query, prompt, should_trigger } = validate(triggerSchema, row, place);
    return {
      id: `item-${i + 1}`,
      message: query ?? prompt ?? '',
      expect: should_trigger ? [subject] : [],
      reject: should_trigger ? [] : [subject],
    };
  });
}
