import { accessSync, constants, lstatSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { appFolder } from '../base/folders.js';

/** A writable folder for what the hook remembers. An account with no usable home gets a temporary one. */
export function stateFolder(): string | undefined {
  return usable(appFolder('state')) ?? usable(join(tmpdir(), `skill-activator-${process.getuid?.() ?? 'user'}`), true);
}

function usable(folder: string | undefined, amongOtherUsers = false): string | undefined {
  if (!folder) return undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    if (!amongOtherUsers) return folder;
    // Someone else may have got to the name first.
    const stats = lstatSync(folder);
    return stats.isDirectory() && stats.uid === (process.getuid?.() ?? stats.uid) ? folder : undefined;
  } catch {
    return undefined;
  }
}
