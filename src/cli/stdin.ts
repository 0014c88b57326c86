import { readSync } from 'node:fs';
import { ActivatorError, systemCode } from '../base/errors.js';
import { megabytes } from '../base/limits.js';
import { decodeText } from '../base/read.js';

/** Reads all of standard input, or throws once it passes `maxBytes`. */
export function readStdin(maxBytes: number): string {
  const chunks: Buffer[] = [];
  const chunk = Buffer.allocUnsafe(65_536);
  for (let total = 0; total <= maxBytes; ) {
    let length: number;
    try {
      length = readSync(0, chunk);
    } catch (error) {
      if (systemCode(error) === 'EAGAIN') {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
        continue;
      }
      // Windows ends a pipe with an error, and a closed descriptor holds nothing.
      length = 0;
    }
    if (length === 0) return decodeText(Buffer.concat(chunks)).text;
    chunks.push(Buffer.from(chunk.subarray(0, length)));
    total += length;
  }
  throw new ActivatorError('limit', `The input is over the limit of ${megabytes(maxBytes)}. Send only the request.`);
}
