import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type * as z from 'zod';
import { ActivatorError } from '../../base/errors.js';
import { parseJson } from '../../base/json.js';
import { readText } from '../../base/read.js';

type Keys = readonly PropertyKey[];

/** A JSON file whose errors name the line of the value at fault. */
export interface JsonDocument {
  value: unknown;
  /** `path:line` of the value at these keys, or of the nearest one that holds it. */
  place(keys: Keys): string;
}

export function readDocument(path: string, text = readText(path)): JsonDocument {
  const value = parseJson(text, path);
  return {
    value,
    place(keys) {
      const root = parseTree(text);
      const route = keys.filter((key) => typeof key !== 'symbol');
      for (; root && route.length > 0; route.pop()) {
        const node = findNodeAtLocation(root, route);
        if (node) return `${path}:${text.slice(0, node.offset).split('\n').length}`;
      }
      return `${path}:1`;
    },
  };
}

/** One sentence for each way in which a value misses its schema. */
export function problemsIn(error: z.ZodError, place: (keys: Keys) => string): string[] {
  return error.issues.map(({ path, message }) => {
    const text = message.replace(/^Invalid input: (expected .*), received undefined$/, 'missing ($1). Add it');
    return `${place(path)}: ${path.length > 0 ? `"${path.join('.')}": ` : ''}${text}.`;
  });
}

/** A list where rows were expected would otherwise give a puzzling error for every line. */
export function refuseList(source: string, path: string): void {
  if (/^\s*\[/.test(source))
    refuse([`${path}:1: this is a JSON list. Write one object a line, with no brackets or commas between.`]);
}

/** Throws the first few problems as one error. */
export function refuse(problems: readonly string[]): never {
  const more = problems.length > 5 ? [`There are ${problems.length - 5} more.`] : [];
  throw new ActivatorError('invalid-input', [...problems.slice(0, 5), ...more].join('\n'));
}

/** Runs a reader, and turns what it finds wrong with a file's content into entries of `problems`. */
export function collecting<T>(problems: string[], read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof ActivatorError) || error.code !== 'invalid-input') throw error;
    problems.push(...error.message.split('\n'));
    return undefined;
  }
}
