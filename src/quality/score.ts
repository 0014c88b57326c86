import { statSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import type { Diagnostic } from '../base/diagnostic.js';
import { ActivatorError } from '../base/errors.js';
import { LIMITS, megabytes } from '../base/limits.js';
import { textOf } from '../base/read.js';
import { compareText } from '../base/records.js';
import { findSkills } from '../skills/crawl.js';
import { detectFormat, formatOfName, parseFormat } from './formats.js';
import { type Document, readDocument } from './reading/document.js';
import { FORMATS } from './registry.js';
import { reportOn } from './report.js';
import { findSuite } from './suite/read.js';
import { routable, route } from './suite/routing.js';
import { vetSuite } from './suite/vet.js';
import { readInstructions, Surroundings } from './surroundings.js';
import type { QualityReport, ScoreOptions, TextOptions } from './types.js';

export interface FolderOptions extends Omit<ScoreOptions, 'suite'> {
  onProgress?(done: number, total: number): void;
}

export interface FolderReport {
  /** In the order of their paths. */
  reports: QualityReport[];
  /** The files and folders that could not be scored. */
  diagnostics: Diagnostic[];
}

/** Scores a text. Without `path` or `suite`, it reads no file. */
export function scoreText(text: string, options: TextOptions = {}): QualityReport {
  const name = options.path ?? 'The text';
  const bytes = Buffer.from(text);
  if (bytes.length > LIMITS.skillFileBytes) {
    throw new ActivatorError(
      'limit',
      `${name} is over the limit of ${megabytes(LIMITS.skillFileBytes)}. Shorten it or split it.`,
    );
  }
  return score(documentOf(textOf(bytes, name), options), options, new Surroundings(), false);
}

/** Scores a file, with the eval suite and the referenced files beside it, among the skills in sibling folders. */
export function scoreFile(path: string, options: ScoreOptions = {}): QualityReport {
  return score(documentAt(path, options), options, new Surroundings(), true);
}

/** Scores every skill under a folder, and every other instruction file that its name gives away. */
export function scoreFolder(folder: string, { onProgress, ...options }: FolderOptions = {}): FolderReport {
  if (!isFolder(folder)) throw new ActivatorError('not-found', `${folder} is not a folder. Check the path.`);
  const diagnostics: Diagnostic[] = [];
  const files = instructionFiles(folder, diagnostics);
  const surroundings = new Surroundings();
  const reports = files.flatMap((path, index) => {
    try {
      return [score(documentAt(path, options), options, surroundings, true)];
    } catch (error) {
      if (!(error instanceof ActivatorError) || error.code === 'usage') throw error;
      diagnostics.push({ path, severity: 'error', code: error.code, message: error.message.replace(path, 'The file') });
      return [];
    } finally {
      onProgress?.(index + 1, files.length);
    }
  });
  return { reports, diagnostics };
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function documentAt(path: string, { format }: ScoreOptions): Document {
  return documentOf(readInstructions(path), { format, path });
}

function documentOf(text: string, { format, path }: TextOptions): Document {
  if (!text.trim())
    throw new ActivatorError('invalid-input', `${path ?? 'The text'} is empty. Write the instructions first.`);
  return readDocument(text, format === undefined ? detectFormat(text, path) : parseFormat(format), path);
}

function score(document: Document, options: ScoreOptions, surroundings: Surroundings, onDisk: boolean): QualityReport {
  const { path, format } = document;
  const found = 'triggers' in FORMATS[format].weights ? findSuite(path, options.suite) : {};
  const suite = found.suite && vetSuite(found.suite, document);
  const report = reportOn(
    {
      ...document,
      suite,
      routed: suite?.triggers.length
        ? route(suite.triggers, surroundings.router(document, onDisk), routable(document).id)
        : [],
      exists: path === undefined ? undefined : (target) => surroundings.exists(path, target),
      hasNamesake: () => surroundings.hasNamesake(document),
    },
    options,
  );
  if (found.warning) report.warnings.push(found.warning);
  return report;
}

function instructionFiles(folder: string, diagnostics: Diagnostic[]): string[] {
  const skills = findSkills(folder, diagnostics).map(({ file }) => file);
  const others = glob
    .sync('**/*', {
      cwd: folder,
      dot: true,
      followSymbolicLinks: false,
      suppressErrors: true,
      ignore: ['**/{node_modules,.git,.venv}/**'],
    })
    .filter((path) => ![undefined, 'skill.md'].includes(formatOfName(path)));
  return [...skills, ...others.map((path) => join(folder, path))].sort(compareText);
}
