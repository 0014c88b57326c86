import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ActivatorError, messageOf } from '../../base/errors.js';
import { appFolder } from '../../base/folders.js';
import { writeAtomically } from '../../base/write.js';
import type { Runtime } from './types.js';

export const RUNTIME = '@huggingface/transformers';
const RUNTIME_VERSION = '4.3.2';

/** Where the runtime, the models and what was worked out from them are kept. */
export function embeddingFolder(...parts: string[]): string {
  const cache = appFolder('cache');
  if (!cache) throw new ActivatorError('unavailable', 'There is no folder to keep a model in. Set XDG_CACHE_HOME.');
  return join(cache, 'embedding', ...parts);
}

const adoptedFile = (): string => embeddingFolder('runtime-path');

function resolveFrom(folder: string | undefined): string | undefined {
  try {
    return createRequire(folder ? join(folder, 'package.json') : import.meta.url).resolve(RUNTIME);
  } catch {
    return undefined;
  }
}

/** The runtime's entry file: beside this package, in our own folder, or where `adoptRuntime` found it. */
export function findRuntime(): string | undefined {
  const found = resolveFrom(undefined) ?? resolveFrom(embeddingFolder('runtime'));
  if (found || !existsSync(adoptedFile())) return found;
  const adopted = readFileSync(adoptedFile(), 'utf8');
  return existsSync(adopted) ? adopted : undefined;
}

/**
 * Uses a project's copy from now on, if it has one. Only the index command calls this: a server that a host starts
 * in any repository that is opened must not run code that it merely finds there.
 */
export function adoptRuntime(project: string): boolean {
  const found = resolveFrom(project);
  if (found) writeAtomically(adoptedFile(), found);
  return found !== undefined;
}

/** Has npm install the runtime into our own folder. What npm prints goes to stderr. */
export function installRuntime(): void {
  const folder = embeddingFolder('runtime');
  const manifest = { private: true, dependencies: { [RUNTIME]: RUNTIME_VERSION } };
  writeAtomically(join(folder, 'package.json'), JSON.stringify(manifest));
  // The one install script that matters fetches GPU libraries, which we do not use.
  const { status, error } = spawnSync(
    'npm',
    ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--global=false'],
    {
      cwd: folder,
      stdio: ['ignore', 2, 2],
      shell: process.platform === 'win32',
    },
  );
  if (status !== 0) {
    const cause = error ? messageOf(error) : `exit code ${status}`;
    throw new ActivatorError(
      'unavailable',
      `npm could not install ${RUNTIME} into ${folder} (${cause}). Try again, or install it beside skill-activator.`,
    );
  }
}

export function loadRuntime(): Runtime {
  const entry = findRuntime();
  if (!entry) {
    throw new ActivatorError(
      'unavailable',
      `The embedding runtime, ${RUNTIME}, is not installed. "activator index --semantic --yes" installs it (about 500 MB).`,
    );
  }
  try {
    return createRequire(entry)(entry);
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    throw new ActivatorError('unavailable', `${entry} does not load (${cause}). Install ${RUNTIME} again.`, {
      cause: error,
    });
  }
}
