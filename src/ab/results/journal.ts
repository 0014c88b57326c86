import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type * as z from 'zod';
import { ActivatorError, messageOf, systemCode } from '../../base/errors.js';
import { readBytes, textOf } from '../../base/read.js';
import { writeAtomically } from '../../base/write.js';
import { type Line, parseRows, ROW_VERSION } from './rows.js';

/** A file of result rows that a run adds to and a later run resumes. */
export interface Journal<Row> {
  /** The rows that it held when it was opened. */
  lines: Line<Row>[];
  /** Moves these rows, and a torn last line, to the `.stale` file, and makes sure that rows can be added. */
  prepare(stale: ReadonlyMap<Line<Row>, string>): void;
  append(rows: Row[]): void;
}

/** Without a path, rows are kept nowhere. */
export function openJournal<Row>(
  path: string | undefined,
  schema: z.ZodType<Row>,
  onNote?: (message: string) => void,
): Journal<Row> {
  if (path === undefined) return { lines: [], prepare() {}, append() {} };
  const bytes = existsSync(path) ? readBytes(path) : Buffer.alloc(0);
  const { lines, torn } = parseRows(textOf(bytes, path), path, schema);
  const joined = (some: Line<unknown>[]): string => some.map(({ text }) => `${text}\n`).join('');

  return {
    lines,
    prepare(stale) {
      const aside = `${path}.stale`;
      const removed = [...stale.keys(), ...(torn ? [torn] : [])];
      if (removed.length > 0) append(aside, joined(removed));
      // Also mends a missing last line end, or another encoding, either of which would spoil the next row.
      const kept = Buffer.from(joined(lines.filter((line) => !stale.has(line))));
      if (!kept.equals(bytes)) {
        writeAtomically(path, kept, () => {
          if (readBytes(path).equals(bytes)) return;
          throw new ActivatorError('conflict', `${path} is being written by another run. Let that one finish first.`);
        });
      }
      append(path, '');
      if (torn) onNote?.(`${torn.place}: a row was cut short, and will be made again.`);
      if (stale.size > 0) {
        const reasons = [...new Set(stale.values())].join('; ');
        onNote?.(`Moved ${stale.size} stale ${stale.size === 1 ? 'row' : 'rows'} to ${aside}: ${reasons}.`);
      }
    },
    append(rows) {
      append(path, rows.map((row) => `${JSON.stringify({ ...row, version: ROW_VERSION })}\n`).join(''));
    },
  };
}

function append(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, text, { flush: true });
  } catch (error) {
    const cause = systemCode(error) ?? messageOf(error);
    const cure = "Check its folder's permissions and free space.";
    throw new ActivatorError('write-failed', `${path} cannot be written (${cause}). ${cure}`, { cause: error });
  }
}
