import { NEGATION } from './cues.js';
import type { Fence } from './markdown.js';
import type { Statement } from './statements.js';
import { wordSet } from './word-lists.js';

export interface ShellCommand {
  line: number;
  /** The program and its arguments, without prompts, assignments and wrappers. */
  words: string[];
  /** `shell` is a fence marked as one. In the other places, what looks like a command may be none. */
  place: 'shell' | 'untagged' | 'inline';
}

const SHELLS = wordSet('bash sh shell zsh console terminal shell-session powershell pwsh');
const WRAPPERS = wordSet('sudo env time nice exec command nohup');

/** The commands that a file tells its reader to run. */
export function commandsOf(fences: readonly Fence[], statements: readonly Statement[]): ShellCommand[] {
  const fenced = fences
    .filter(({ language }) => !language || SHELLS.has(language))
    .flatMap(({ code, codeLine, language }) =>
      commandLines(code).flatMap((text, index) => split(text, codeLine + index, language ? 'shell' : 'untagged')),
    );
  const inline = statements
    .filter(({ code, prose }) => code.length > 0 && !NEGATION.test(prose.slice(0, prose.indexOf('…'))))
    .flatMap(({ code, line }) => code.flatMap((span) => (/ |^\.\//.test(span) ? split(span, line, 'inline') : [])));
  return [...fenced, ...inline];
}

/** A command that does the work, and does not merely prepare for it. */
export function isStep({ place, words }: ShellCommand): boolean {
  return place === 'shell' && !words.some((word) => /^(?:install|add|export|cd)$/.test(word));
}

/** Blanks the lines that start no command: continuations, here-documents, quoted text, and a session's output. */
function commandLines(code: string): string[] {
  const prompted = /^\$ /m.test(code);
  let until: string | undefined;
  let continued = false;
  let openQuote: string | undefined;
  return code.split('\n').map((raw) => {
    const text = raw.trim();
    if (until) {
      if (text === until) until = undefined;
      return '';
    }
    if (text.startsWith('#')) return '';
    const skip = continued || openQuote !== undefined || (prompted && !text.startsWith('$ '));
    for (const mark of text.replace(/ #.*|\\./g, '').match(/["']/g) ?? []) {
      openQuote = openQuote === undefined ? mark : openQuote === mark ? undefined : openQuote;
    }
    continued = text.endsWith('\\');
    until = /<<-? ?["']?(\w+)/.exec(text)?.[1];
    return skip ? '' : text;
  });
}

function split(text: string, line: number, place: ShellCommand['place']): ShellCommand[] {
  if (!text) return [];
  return text
    .replace(/^[$>] |(?:^| )#.*|"[^"]*"|'[^']*'|["'].*/g, ' ')
    .split(/&&|\|\|?|;/)
    .flatMap((part) => {
      const words = part
        .trim()
        .replace(/^\w+=\$\(/, '')
        .split(/\s+/);
      const start = words.findIndex((word) => !WRAPPERS.has(word) && !/^\w+=/.test(word));
      return words[start] ? [{ line, words: words.slice(start), place }] : [];
    });
}
