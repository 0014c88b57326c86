import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ModelError } from '../errors.js';
import { runProcess } from '../process.js';
import type { ResolvedSettings } from '../settings.js';
import type { ChatReply } from '../types.js';
import { excerpt } from './transport.js';

interface ProgramCall {
  command: string[];
  input: string;
  signal: AbortSignal | undefined;
  /** Gives the reply, or else what the program said was wrong. */
  read(stdout: string): ChatReply | string;
}

/** Runs an agent's command-line tool in an empty folder, where no project's instructions, skills or hooks apply. */
export async function askProgram(call: ProgramCall, { timeoutSeconds }: ResolvedSettings): Promise<ChatReply> {
  const { command, input, signal, read } = call;
  const cwd = mkdtempSync(join(tmpdir(), 'activator-model-'));
  try {
    const result = await runProcess(command, { cwd, input, signal, timeoutMs: timeoutSeconds * 1000 });
    if (result.timedOut) {
      throw new ModelError('transient', `${command[0]} gave no answer in ${timeoutSeconds} s. Raise AI_TIMEOUT.`);
    }
    const reply = read(result.stdout);
    if (typeof reply !== 'string') return reply;
    const said = excerpt(reply || result.stderr.slice(-300)) || 'no output';
    // These programs retry by themselves, so what is left is mostly a matter of login or version.
    const failure = /\b(429|5\d\d)\b|overloaded|rate limit/i.test(said) ? 'transient' : 'setup';
    throw new ModelError(failure, `${command[0]} failed: ${said}. Check that it is logged in and up to date.`);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
