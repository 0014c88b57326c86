#!/usr/bin/env node
/**
 * Starts the command with V8's compiled code from an earlier run, which saves a warm start a quarter of its time.
 * Node 22 can do this itself; Node 20 cannot. V8 refuses code from another version but trusts its bytes, so they
 * carry a checksum.
 */
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { appFolder } from '../base/folders.js';
import { checksum, digest } from '../base/hash.js';
import { BUILD } from '../base/version.js';

/** The checksum, then the length of the code in bytes. */
const HEADER_BYTES = 8;

function readCode(path: string): Buffer | undefined {
  try {
    const file = readFileSync(path);
    const words = new Uint32Array(file.buffer, file.byteOffset, file.length >> 2);
    const intact = words[0] === checksum(words.subarray(1), 0);
    return intact ? file.subarray(HEADER_BYTES, HEADER_BYTES + (words[1] as number)) : undefined;
  } catch {
    return undefined;
  }
}

function writeCode(path: string, code: Buffer): void {
  const words = new Uint32Array(Math.ceil((HEADER_BYTES + code.length) / 4));
  code.copy(Buffer.from(words.buffer), HEADER_BYTES);
  words[1] = code.length;
  words[0] = checksum(words.subarray(1), 0);
  try {
    writeFileSync(`${path}.${process.pid}`, words, { mode: 0o600 });
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // Without it the next start is only slower.
  }
}

const args = process.argv.slice(2);
const task = args[0] === 'hook' ? 'hook' : 'suggest';
const folder = appFolder('cache');
const path = folder && join(folder, 'routers', `${task}-${digest(`${BUILD} ${process.version} ${process.arch}`)}.code`);
const cachedData = path ? readCode(path) : undefined;

const filename = join(__dirname, 'main.cjs');
const script = new Script(`(function (require, __filename) {${readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData,
});
// Only a run that routed from a warm cache has compiled the right functions, and such a run loads no other file.
let worthSaving = (!cachedData || script.cachedDataRejected) && (task === 'hook' || args.includes('--json'));
const load = (id: string): unknown => {
  if (id.startsWith('.')) worthSaving = false;
  return require(id);
};
process.once('exit', (code) => {
  if (path && worthSaving && code === 0) writeCode(path, script.createCachedData());
});
script.runInThisContext()(load, filename);
