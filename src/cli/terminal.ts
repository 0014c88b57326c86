import { isAbsolute, relative } from 'node:path';
import { isatty } from 'node:tty';
import picocolors from 'picocolors';
import type { Diagnostic } from '../base/diagnostic.js';
import { inert, note } from './output.js';

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;

/** Colours for stdout, which do nothing unless it is a terminal. */
export const colour = picocolors.createColors(
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : isatty(1) && TERM !== 'dumb'),
);

/** A path as the user would type it from here. */
export function shortPath(path: string): string {
  const near = relative(process.cwd(), path);
  return inert(near.startsWith('..') || isAbsolute(near) ? path : near || '.');
}

/** One safe line of at most `width` characters. */
export function clip(text: string, width: number): string {
  const characters = [
    ...inert(text.slice(0, 4 * width))
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return characters.length > width ? `${characters.slice(0, width - 1).join('')}…` : characters.join('');
}

export function count(n: number, noun: string): string {
  return `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
}

export function formatDiagnostic({ path, line, severity, code, message }: Diagnostic): string {
  return `${shortPath(path)}${line ? `:${line}` : ''}: ${severity}: ${inert(message)} [${code}]`;
}

/** Shows how far a long run is, on stderr: in place on a terminal, else a line now and then. A short run shows nothing. */
export function progress(label: string): (done: number, total: number, detail?: string) => void {
  const live = isatty(2);
  let next = Date.now() + 500;
  let shown = false;
  return (done, total, detail) => {
    const finished = done >= total;
    if (finished ? !shown : Date.now() < next) return;
    next = Date.now() + (live ? 100 : 2000);
    const line = `${label} ${done}/${total}${detail ? ` ${clip(detail, 60)}` : ''}`;
    note(live && shown ? `\x1b[1A\x1b[2K${line}` : line);
    shown = !finished;
  };
}
