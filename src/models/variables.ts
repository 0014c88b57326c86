import { statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { readText } from '../base/read.js';

export interface Variable {
  name: string;
  value: string;
  /** It comes from `.env`, which may have arrived with someone else's repository. */
  fromFile: boolean;
}

/** Finds the first of `names` that is set: in the environment, else in `.env`. */
export type Variables = (...names: string[]) => Variable | undefined;

/** Reads `.env` without changing our environment, so that nothing in it reaches the programs that we run. */
export function readVariables(cwd = process.cwd()): Variables {
  const path = join(cwd, '.env');
  // A Python virtual environment is often a folder of this name.
  const file = statSync(path, { throwIfNoEntry: false })?.isFile() ? parse(readText(path)) : {};
  return (...names) => {
    for (const source of [process.env, file]) {
      for (const name of names) {
        const value = source[name]?.trim();
        if (value) return { name, value, fromFile: source === file };
      }
    }
    return undefined;
  };
}

export function commaList(text: string | undefined): string[] {
  return (text ?? '')
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}
