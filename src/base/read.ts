import { readFileSync, statSync } from 'node:fs';
import { ActivatorError, messageOf, systemCode } from './errors.js';
import { LIMITS, megabytes } from './limits.js';

/** Decodes UTF-8 or UTF-16, with or without a byte order mark; other bytes are read as Latin-1. */
export function decodeText(bytes: Buffer): { text: string; encoding: 'utf-8' | 'utf-16' | 'latin-1' } {
  const little =
    (bytes[0] === 0xff && bytes[1] === 0xfe) || (!!bytes[0] && !!bytes[2] && bytes[1] === 0 && bytes[3] === 0);
  const big =
    (bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[2] === 0 && !!bytes[1] && !!bytes[3]);
  if (little || big) {
    const even = Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)));
    return { text: withoutMark((big ? even.swap16() : even).toString('utf16le')), encoding: 'utf-16' };
  }
  const text = bytes.toString('utf8');
  // One stray byte among valid multi-byte characters is damage, not another encoding.
  const legacy = text.includes('\ufffd') && !/[\u0080-\ufffc]/.test(text) && !bytes.includes('\ufffd');
  return legacy
    ? { text: bytes.toString('latin1'), encoding: 'latin-1' }
    : { text: withoutMark(text), encoding: 'utf-8' };
}

function withoutMark(text: string): string {
  return text.replace(/^\ufeff+/, '');
}

/** Reads a regular file of bounded size, or throws an ActivatorError that names it. */
export function readBytes(path: string, maxBytes: number = LIMITS.indexBytes): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) {
      const kind = stats.isDirectory() ? 'a folder' : 'a device or pipe';
      throw new ActivatorError('invalid-input', `${path} is ${kind}. Name a regular file.`);
    }
    if (stats.size > maxBytes) {
      const sizes = `${megabytes(stats.size)}, over the limit of ${megabytes(maxBytes)}`;
      throw new ActivatorError('limit', `${path} is ${sizes}. Shorten it or split it.`);
    }
    return readFileSync(path);
  } catch (error) {
    if (error instanceof ActivatorError) throw error;
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR') {
      throw new ActivatorError('not-found', `${path} does not exist. Check the path.`, { cause: error });
    }
    const cause = systemCode(error) ?? messageOf(error);
    throw new ActivatorError('invalid-input', `${path} cannot be read (${cause}). Check its permissions.`, {
      cause: error,
    });
  }
}

/** Reads a text file as people save them, with line ends made `\n`. A binary file is refused. */
export function readText(path: string, maxBytes?: number): string {
  return textOf(readBytes(path, maxBytes), path);
}

export function textOf(bytes: Buffer, path: string): string {
  const { text } = decodeText(bytes);
  if (text.includes('\0')) throw new ActivatorError('invalid-input', `${path} is binary. Save it as UTF-8 text.`);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Returns the path, or throws if it is not a folder. */
export function requireFolder(path: string): string {
  let folder: boolean;
  try {
    folder = statSync(path).isDirectory();
  } catch (error) {
    const problem = systemCode(error) === 'EACCES' ? 'cannot be read' : 'does not exist';
    throw new ActivatorError('not-found', `The folder ${path} ${problem}. Check the path.`, { cause: error });
  }
  if (!folder)
    throw new ActivatorError('invalid-input', `${path} is not a folder. Name the folder that holds the skills.`);
  return path;
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
