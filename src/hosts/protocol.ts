// What the hook protocols and transcripts of several hosts have in common.
import { listAt, textAt } from './settings.js';
import type { ShellCommand, TranscriptEvent } from './types.js';

/** Codex drops an answer with any further key. */
export function nestedAnswer(hookEventName: string, additionalContext: string): object {
  return { hookSpecificOutput: { hookEventName, additionalContext } };
}

/** For a host that takes one command. A team shares the portable POSIX line, which PowerShell reads too. */
export function localCommand({ posix, windows, portable }: ShellCommand): string {
  return process.platform === 'win32' && !portable ? windows : posix;
}

/** The text of a message whose content is a string, or a list of parts. */
export function textOfParts(value: unknown, ...keys: string[]): string {
  return listAt(value, ...keys)
    .flatMap((part) => (typeof part === 'string' ? part : (textAt(part, 'text') ?? [])))
    .join('\n');
}

export function cwdEvent(path: string | undefined): TranscriptEvent[] {
  return path ? [{ type: 'cwd', path }] : [];
}

export function promptEvent(text: string | undefined): TranscriptEvent[] {
  return text?.trim() ? [{ type: 'prompt', text }] : [];
}

export function invocationEvent(skill: string | undefined, by: 'model' | 'user'): TranscriptEvent[] {
  return skill ? [{ type: 'invocation', skill: skill.trim(), by }] : [];
}
