import { existsSync } from 'node:fs';
import * as z from 'zod';
import { ActivatorError } from '../../base/errors.js';
import { parseJsonLines } from '../../base/json.js';
import { decodeText, readBytes } from '../../base/read.js';
import { writeAtomically } from '../../base/write.js';

export type Label = { expect: string } | { reject: string } | { none: true };

const names = z.union([z.array(z.string()), z.string().transform((name) => [name])]).optional();
const rowSchema = z.looseObject({ message: z.string(), expect: names, reject: names });
type Row = z.infer<typeof rowSchema>;

const LINE_END = /\r\n?|\n/;
const plain = (message: string): string => message.normalize().trim();

/**
 * Adds a case to a file of JSON lines, making the file if need be, and changing no other line.
 * A message that is there already gains the label, and loses what that contradicts.
 */
export function saveCase(path: string, message: string, label: Label): { line: number; updated: boolean } {
  const text = existsSync(path) ? decodeText(readBytes(path)).text : '';
  const lineEnd = LINE_END.exec(text)?.[0] ?? '\n';
  const lines = text.split(LINE_END);
  if (lines.at(-1) === '') lines.pop();
  const known = rowsOf(lines.join('\n'), path).find(({ value }) => plain(value.message) === plain(message));
  const line = known?.line ?? lines.length + 1;
  lines[line - 1] = JSON.stringify(labelled(known?.value ?? { message }, label));
  writeAtomically(path, lines.join(lineEnd) + lineEnd);
  return { line, updated: known !== undefined };
}

function rowsOf(text: string, path: string): { line: number; value: Row }[] {
  try {
    return parseJsonLines(text, path, rowSchema);
  } catch (error) {
    if (!(error instanceof ActivatorError)) throw error;
    throw new ActivatorError(error.code, `A case can be added only to a file of one case a line. ${error.message}`);
  }
}

function labelled(row: Row, label: Label): Row {
  const { expect = [], reject = [], none } = row;
  if ('none' in label) return { ...row, expect: undefined, all: undefined, none: true };
  const name = 'expect' in label ? label.expect : label.reject;
  const list = (old: string[], gains: boolean): string[] | undefined => {
    const next = gains ? [...new Set([...old, name])] : old.filter((other) => other !== name);
    return next.length > 0 ? next : undefined;
  };
  const expected = 'expect' in label;
  return { ...row, expect: list(expect, expected), reject: list(reject, !expected), none: expected ? undefined : none };
}
