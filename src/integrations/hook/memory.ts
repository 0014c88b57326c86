// Which skills a conversation has been told of: a folder for each conversation, and in it a file for each skill.
// Creating a file is atomic, so of two hooks that run at once only one gets to hint. No prompt is kept.
import { closeSync, mkdirSync, openSync, readFileSync, readSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { systemCode } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import { namesIn } from '../../hosts/settings.js';
import type { Suggestion } from '../../routing/types.js';
import { stateFolder } from '../state.js';
import type { Payload } from './payload.js';

const KEEP_MS = 30 * 24 * 60 * 60 * 1000;

/** Those of the suggestions that are new to the conversation, which from now on are not. */
export function firstMentions(suggestions: Suggestion[], payload: Payload): Suggestion[] {
  const folder = suggestions.length > 0 ? folderOf(payload) : undefined;
  if (!folder) return suggestions;
  try {
    // Looking for old conversations at every sixteenth new one is enough.
    if (mkdirSync(folder, { recursive: true }) && folder.endsWith('0')) forgetOld(dirname(folder));
    return suggestions.filter(({ id, path }) => claim(join(folder, digest(`${id}\n${path}`)), payload));
  } catch {
    // With a full disk, a repeated hint is better than none.
    return suggestions;
  }
}

export function forget(payload: Payload): void {
  const folder = folderOf(payload);
  if (folder) rmSync(folder, { recursive: true, force: true });
}

function folderOf({ host, conversation }: Payload): string | undefined {
  const state = conversation && stateFolder();
  return state && join(state, 'conversations-v1', digest(`${host.name}\n${conversation}`));
}

/** The file holds the transcript's length at the time of the hint, for a host that compacts without saying so. */
function claim(file: string, { host, transcript = '' }: Payload): boolean {
  const mark = host.hook.compactionMark;
  const length = (mark && statSync(transcript, { throwIfNoEntry: false })?.size) || 0;
  if (create(file, String(length))) return true;
  const hintedAt = Number.parseInt(readFileSync(file, 'utf8'), 10);
  const compacted = mark && hintedAt < length && bytesOf(transcript, hintedAt, length).includes(`"${mark}`);
  if (!compacted || !create(`${file}-after-${hintedAt}`, '')) return false;
  writeFileSync(file, String(length));
  return true;
}

/** False if the file is there already. */
function create(file: string, text: string): boolean {
  try {
    writeFileSync(file, text, { flag: 'wx' });
    return true;
  } catch (error) {
    if (systemCode(error) === 'EEXIST') return false;
    throw error;
  }
}

function bytesOf(file: string, start: number, end: number): Buffer {
  const bytes = Buffer.alloc(end - start);
  const descriptor = openSync(file, 'r');
  try {
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    closeSync(descriptor);
  }
}

function forgetOld(conversations: string): void {
  for (const folder of namesIn(conversations).map((name) => join(conversations, name))) {
    const changed = statSync(folder, { throwIfNoEntry: false })?.mtimeMs;
    if (changed && Date.now() - changed > KEEP_MS) rmSync(folder, { recursive: true, force: true });
  }
}
