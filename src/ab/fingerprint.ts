import { createHash } from 'node:crypto';
import type { Case, InputFile } from './types.js';

export function fingerprint(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}

export function filesFingerprint(files: readonly InputFile[] = []): string {
  return fingerprint(files.map(({ path, bytes }) => [path, createHash('sha256').update(bytes).digest('hex')]));
}

/** Covers what the runner is sent, so that editing a case's criteria keeps its responses. */
export function promptFingerprint({ prompt, files }: Case): string {
  return fingerprint([prompt, filesFingerprint(files)]);
}
