import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { visit } from 'jsonc-parser';
import { ActivatorError } from '../../base/errors.js';
import { parseJson } from '../../base/json.js';
import { LIMITS } from '../../base/limits.js';
import { readText } from '../../base/read.js';
import { isRecord } from '../../base/records.js';
import { redact } from '../reading/credentials.js';

export const SUITE_FILE = 'eval-suite.json';

export interface Trigger {
  line: number;
  prompt: string;
  wanted: boolean;
}

export interface Assertion {
  line: number;
  type: string;
  value: string;
  description: string;
}

export interface Case {
  line: number;
  prompt: string;
  description: string;
  category: string;
  expected: string;
  assertions: Assertion[];
}

export interface Suite {
  path: string;
  triggers: Trigger[];
  cases: Case[];
  edges: Case[];
  /** The lines of entries that are still as `activator init` drafted them. They are in none of the lists. */
  drafts: number[];
  /** Entries that could not be read, and are in none of the lists either. */
  faults: { line: number; message: string }[];
}

const DRAFT = /^\s*TODO:/;

/** The suite that was named, else the one beside the file. A broken one that was only found is a warning. */
export function findSuite(file: string | undefined, named: string | undefined): { suite?: Suite; warning?: string } {
  if (named !== undefined) return { suite: readSuite(named) };
  const beside = file === undefined ? undefined : join(dirname(file), SUITE_FILE);
  if (!beside || !existsSync(beside)) return {};
  try {
    return { suite: readSuite(beside) };
  } catch (error) {
    if (!(error instanceof ActivatorError)) throw error;
    return { warning: `${error.message} Until then it counts as absent.` };
  }
}

function readSuite(path: string): Suite {
  const source = readText(path, LIMITS.skillFileBytes);
  const parsed = parseJson(source, path);
  // A bare list is skill-creator's format for triggers.
  const root = Array.isArray(parsed) ? { triggers: parsed } : parsed;
  if (!isRecord(root)) {
    throw new ActivatorError('invalid-input', `${path} is not an eval suite. Run activator init to see its shape.`);
  }
  const lines = entryLines(source, path, Array.isArray(parsed) ? 'triggers.' : '');
  const suite: Suite = { path, triggers: [], cases: [], edges: [], drafts: [], faults: [] };

  /** Reads each object of the list at `place`. `read` gives a string where it cannot. */
  function entries<T extends object>(list: unknown, place: string, read: Reader<T>): T[] {
    const lineOf = (at: string): number => lines.get(at) ?? lines.get(place) ?? 1;
    if (!Array.isArray(list)) {
      if (list !== undefined && list !== null)
        suite.faults.push({ line: lineOf(place), message: `"${place}" is not a list.` });
      return [];
    }
    return list.flatMap((entry: unknown, index) => {
      const at = `${place}.${index}`;
      const line = lineOf(at);
      if (
        isRecord(entry) &&
        [entry.prompt, entry.value, entry.expected_behavior].some((text) => DRAFT.test(textOf(text)))
      ) {
        suite.drafts.push(line);
        return [];
      }
      const result = isRecord(entry) ? read(entry, line, at) : 'is not an object';
      if (typeof result !== 'string') return [result];
      suite.faults.push({ line, message: `"${at}" ${result}.` });
      return [];
    });
  }

  const readCase: Reader<Case> = (entry, line, at) => {
    const prompt = entry.prompt ?? entry.input;
    if (typeof prompt !== 'string') return 'has no "prompt"';
    return {
      line,
      prompt: textOf(prompt),
      description: textOf(entry.description),
      category: textOf(entry.category),
      expected: textOf(entry.expected_behavior),
      assertions: entries(entry.assertions, `${at}.assertions`, readAssertion),
    };
  };
  suite.triggers = entries(root.triggers, 'triggers', readTrigger);
  suite.cases = entries(root.test_cases, 'test_cases', readCase);
  suite.edges = entries(root.edge_cases, 'edge_cases', readCase);
  return suite;
}

type Reader<T> = (entry: Record<string, unknown>, line: number, at: string) => T | string;

function readTrigger(entry: Record<string, unknown>, line: number): Trigger | string {
  const prompt = textOf(entry.prompt ?? entry.query);
  const wanted = String(entry.should_trigger ?? true).toLowerCase();
  if (!prompt.trim()) return 'has no "prompt"';
  if (wanted !== 'true' && wanted !== 'false') return 'needs true or false for "should_trigger"';
  return { line, prompt, wanted: wanted === 'true' };
}

function readAssertion({ type, value, description }: Record<string, unknown>, line: number): Assertion | string {
  if (typeof type !== 'string') return 'has no "type"';
  return {
    line,
    type: textOf(type).normalize('NFKC').trim().toLowerCase(),
    value: textOf(value),
    description: textOf(description),
  };
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? redact(value).text : typeof value === 'number' ? String(value) : '';
}

/** The line on which each value starts, by a path such as `test_cases.0.assertions.1`. */
function entryLines(source: string, path: string, prefix: string): Map<string, number> {
  const lines = new Map<string, number>();
  const record = (line: number, steps: (string | number)[]): void => {
    if (steps.length > 50)
      throw new ActivatorError('limit', `${path}:${line + 1}: this is nested too deeply. Flatten it.`);
    if (steps.length <= 4) lines.set(prefix + steps.join('.'), line + 1);
  };
  visit(source, {
    onObjectBegin: (_offset, _length, line, _column, steps) => record(line, steps()),
    onArrayBegin: (_offset, _length, line, _column, steps) => record(line, steps()),
    onLiteralValue: (_value, _offset, _length, line, _column, steps) => record(line, steps()),
  });
  return lines;
}
