import { spawn } from 'node:child_process';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ActivatorError } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import { at, readSettings } from '../../hosts/settings.js';
import type { Options, Suggestion } from '../../routing/types.js';
import { stateFolder } from '../state.js';
import { flagsFor } from './flags.js';

/** Past this, the process id in a marker may be another program's. */
const LONGEST_BUILD_MS = 5 * 60 * 1000;

/**
 * Routes in a process of its own, which fills the cache as it does. Past the deadline the answer is nothing, and that
 * process goes on alone, so that a later prompt finds the cache.
 */
export async function suggestApart(
  prompt: string,
  options: Options,
  { cli, deadlineMs }: { cli: string; deadlineMs: number },
): Promise<Suggestion[]> {
  const args = [cli, 'suggest', '--json', ...flagsFor(options), '-'];
  const state = stateFolder();
  const marker = state && join(state, `building-${digest(args.join('\n'))}.json`);
  if (marker && stillBuilding(marker)) return [];

  const child = spawn(process.execPath, args, { detached: true, windowsHide: true });
  const pipes = [child.stdin, child.stdout, child.stderr];
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      output[name] += text;
    });
  }
  // A child that stops early breaks the pipe; its exit code says why.
  for (const pipe of pipes) pipe.on('error', () => {});
  child.stdin.end(prompt);

  const ending = await new Promise<number | string>((settle, fail) => {
    setTimeout(() => settle('late'), deadlineMs).unref();
    child.on('error', fail).on('close', (code, signal) => settle(code ?? String(signal)));
  });
  if (ending === 0) return JSON.parse(output.stdout);
  if (ending !== 'late') {
    const cause = output.stderr.trim().replace(/^activator: /, '');
    throw new ActivatorError('unavailable', cause || `Reading the skills ended with ${ending}. Run activator list.`);
  }
  child.unref();
  for (const pipe of pipes) pipe.destroy();
  if (marker) writeFileSync(marker, JSON.stringify({ pid: child.pid }));
  return [];
}

/** Whether the build that an earlier prompt gave up on is still running. */
function stillBuilding(marker: string): boolean {
  const pid = at(readSettings(marker, []), 'pid');
  if (typeof pid !== 'number') return false;
  try {
    // Signal 0 only asks whether the process exists.
    if (Date.now() - statSync(marker).mtimeMs < LONGEST_BUILD_MS) return process.kill(pid, 0);
  } catch {
    // It has ended.
  }
  rmSync(marker, { force: true });
  return false;
}
