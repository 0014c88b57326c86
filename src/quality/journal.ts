import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { ActivatorError, messageOf, systemCode } from '../base/errors.js';
import { appFolder } from '../base/folders.js';
import { parseJsonLines } from '../base/json.js';
import { readText } from '../base/read.js';

export const STORED_VERSION = 1;

export const storedVersion = z
  .number()
  .max(STORED_VERSION, 'a newer skill-activator wrote this; upgrade to read it')
  .optional();

export function statePath(name: string): string {
  const folder = appFolder('state');
  if (folder) return join(folder, name);
  throw new ActivatorError('not-found', `There is no home folder in which to keep ${name}. Set XDG_STATE_HOME.`);
}

/** Reads a file of one JSON row a line. One that does not exist yet has none. */
export function readRows<T>(path: string, schema: z.ZodType<T>): T[] {
  return existsSync(path) ? parseJsonLines(readText(path), path, schema).map(({ value }) => value) : [];
}

/** Appends in one write, so that runs side by side do not mix their rows. */
export function appendRows(path: string, rows: readonly object[]): void {
  if (rows.length === 0) return;
  const timestamp = new Date().toISOString();
  const lines = rows.map((row) => `${JSON.stringify({ version: STORED_VERSION, timestamp, ...row })}\n`);
  const unended = existsSync(path) && /[^\n]$/.test(readText(path).slice(-1));
  try {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `${unended ? '\n' : ''}${lines.join('')}`);
  } catch (error) {
    const cause = systemCode(error) ?? messageOf(error);
    throw new ActivatorError('write-failed', `${path} cannot be written (${cause}). Check its permissions.`, {
      cause: error,
    });
  }
}
