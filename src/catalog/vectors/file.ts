import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import * as z from 'zod';
import type { Diagnostic } from '../../base/diagnostic.js';
import { ActivatorError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { readBytes } from '../../base/read.js';
import { isHubName } from '../../models/embedding/files.js';
import { slashed } from '../locate.js';
import { separates } from './probes.js';
import { ROW_BYTES } from './rows.js';
import type { Vectors, VectorsFile } from './types.js';

/** docs/semantic.md gives the layout. The zero byte makes git treat the file as binary. */
const MAGIC = Buffer.from('SKA-VEC\0');
const VERSION = 1;
const AT = { version: 8, checksum: 12, headerLength: 44, header: 48 };
const MOST = { words: 100_000, width: 4096, headerBytes: 16 * 1024 * 1024 };
export const REBUILD = 'Run "activator index --semantic"';

const cosine = z.number().min(-1).max(1.001);
const HEADER = z.object({
  model: z
    .string()
    .max(4096)
    .refine((model) => isHubName(model) || model.startsWith('./')),
  checksum: z.string().max(64),
  width: z.number().int().min(1).max(MOST.width),
  scale: z.object({ unrelated: cosine, related: cosine }).refine(separates),
  words: z.string(),
  skills: z.array(z.tuple([z.string(), z.string()])).max(LIMITS.skills),
});

/** INDEX.vectors for INDEX.yaml. */
export const vectorsPath = (indexPath: string): string => `${indexPath.replace(/\.ya?ml$/i, '')}.vectors`;

const checksumOf = (bytes: Buffer): Buffer => createHash('sha256').update(bytes.subarray(AT.headerLength)).digest();

/** The bytes of the file at `path`. The same vectors give the same bytes. */
export function encodeVectors({ model, checksum, width, scale, words, rows, skills }: Vectors, path: string): Buffer {
  const header = Buffer.from(
    JSON.stringify({
      model: isAbsolute(model) ? `./${slashed(dirname(path), model)}` : model,
      checksum,
      width,
      scale,
      words: words.join(' '),
      skills: skills.map(({ head, text }) => [head, text]),
    } satisfies z.input<typeof HEADER>),
  );
  const vectors = skills.map(({ vector }) => new Uint8Array(vector));
  const bytes = Buffer.concat([MAGIC, Buffer.alloc(AT.header - MAGIC.length), header, rows, ...vectors]);
  bytes.writeUInt32LE(VERSION, AT.version);
  bytes.writeUInt32LE(header.length, AT.headerLength);
  checksumOf(bytes).copy(bytes, AT.checksum);
  return bytes;
}

/** Thrown for a file of ours that is past use, and so may be replaced. Any other that cannot be read is left alone. */
export class DamagedVectors extends ActivatorError {}

export function readVectors(path: string): VectorsFile {
  const bytes = readBytes(path);
  const foreign = (why: string): ActivatorError => new ActivatorError('invalid-input', `${path} ${why}.`);
  const damaged = (why: string): ActivatorError =>
    new DamagedVectors('invalid-input', `${path} ${why}. ${REBUILD} to make it again.`);
  const start = bytes.subarray(0, MAGIC.length);
  if (bytes.subarray(0, 30).includes('https://git-lfs')) throw foreign('is a Git LFS pointer. Run "git lfs pull"');
  if (!start.equals(MAGIC.subarray(0, start.length))) throw foreign('is not a vectors file. Move it or delete it');
  if (bytes.length < AT.header) throw damaged('is cut short');
  const version = bytes.readUInt32LE(AT.version);
  if (version > VERSION)
    throw foreign(`has format ${version}, and this release reads ${VERSION}. Upgrade skill-activator, or delete it`);
  if (!checksumOf(bytes).equals(bytes.subarray(AT.checksum, AT.headerLength))) throw damaged('is damaged or cut short');

  const rowsAt = AT.header + bytes.readUInt32LE(AT.headerLength);
  const header = version === VERSION && rowsAt <= MOST.headerBytes && parseHeader(bytes.subarray(AT.header, rowsAt));
  if (!header) throw damaged('has an invalid header');
  const { model, checksum, width, scale, skills } = header;
  const words = header.words.split(' ', MOST.words);
  const vectorsAt = rowsAt + words.length * ROW_BYTES;
  if (bytes.length !== vectorsAt + skills.length * width) throw damaged('does not hold what its header lists');
  const vector = (i: number): Int8Array => new Int8Array(bytes.buffer, bytes.byteOffset + vectorsAt + i * width, width);
  return {
    path,
    model: isHubName(model) ? model : resolve(dirname(path), model),
    checksum,
    width,
    scale,
    words,
    rows: bytes.subarray(rowsAt, vectorsAt),
    skills: skills.map(([head, text], i) => ({ head, text, vector: vector(i) })),
  };
}

function parseHeader(bytes: Buffer): z.output<typeof HEADER> | undefined {
  try {
    return HEADER.parse(JSON.parse(bytes.toString()));
  } catch {
    return undefined;
  }
}

/** The file, if it is there and sound. Routing can do without it, so a fault is only a diagnostic. */
export function findVectors(path: string, diagnostics: Diagnostic[]): VectorsFile | undefined {
  try {
    return existsSync(path) ? readVectors(path) : undefined;
  } catch (error) {
    if (!(error instanceof ActivatorError)) throw error;
    const message = `${error.message.replace(path, 'It')} Until then, matching by meaning does without it.`;
    diagnostics.push({ path, severity: 'warning', code: 'broken-vectors', message });
    return undefined;
  }
}
