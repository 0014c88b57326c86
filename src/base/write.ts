import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { ActivatorError, messageOf, systemCode } from './errors.js';

/**
 * Replaces a file whole or not at all, keeping its mode and any link to it, and making its folder.
 * `beforeRename` may throw to call the write off.
 */
export function writeAtomically(path: string, data: string | Buffer, beforeRename?: () => void): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, data, beforeRename ? { tmpfileCreated: beforeRename } : {});
  } catch (error) {
    if (error instanceof ActivatorError) throw error;
    const cause = systemCode(error) ?? messageOf(error);
    throw new ActivatorError(
      'write-failed',
      `${path} cannot be written (${cause}). Check its folder's permissions and free space.`,
      {
        cause: error,
      },
    );
  }
}
