import type { Edit } from '../types.js';

/** Text as a model is shown it: with no byte order mark, and `\n` for every line end. */
export function plainText(raw: string): string {
  return raw.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n');
}

/** Why the edit cannot be made to this text, if it cannot. */
export function editFault(raw: string, { find, replace }: Edit): string | undefined {
  const [text, wanted] = [plainText(raw), plainText(find)];
  if (wanted.trim() === plainText(replace).trim()) return 'the edit changes nothing';
  if (/[^\P{Cc}\t\r\n]|\p{Cs}/u.test(replace)) return '"replace" holds a control character';
  if (!wanted) return undefined;
  const at = text.indexOf(wanted);
  if (at < 0) return '"find" is not in the file; copy it exactly';
  return text.includes(wanted, at + 1) ? '"find" occurs more than once; quote more of it' : undefined;
}

/** Makes an edit that has no fault. Every other byte stays, and new lines end as the file's first does. */
export function applyEdit(raw: string, { find, replace }: Edit): string {
  const eol = /\r\n?|\n/.exec(raw)?.[0] ?? '\n';
  const [text, wanted] = [plainText(raw), plainText(find)];
  const withEol = (lines: string): string => plainText(lines).replaceAll('\n', eol);
  if (!wanted) {
    const gap = text.endsWith('\n\n') ? '' : text.endsWith('\n') ? '\n' : '\n\n';
    return raw + withEol(`${gap}${replace.trim()}\n`);
  }
  const start = text.indexOf(wanted);
  return raw.slice(0, rawOffset(raw, start)) + withEol(replace) + raw.slice(rawOffset(raw, start + wanted.length));
}

function rawOffset(raw: string, plainOffset: number): number {
  let at = /^\ufeff*/.exec(raw)?.[0].length ?? 0;
  for (let passed = 0; passed < plainOffset; passed++) at += raw.startsWith('\r\n', at) ? 2 : 1;
  return at;
}
