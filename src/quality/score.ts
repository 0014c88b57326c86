import { ActivatorError } from '../base/errors.js';
import { LIMITS, megabytes } from '../base/limits.js';
import { textOf } from '../base/read.js';
import { detectFormat, parseFormat } from './formats.js';
import { type Document, readDocument } from './reading/document.js';
import { FORMATS } from './registry.js';
import { reportOn } from './report.js';
import { findSuite } from './suite/read.js';
import { routable, route } from './suite/routing.js';
import { vetSuite } from './suite/vet.js';
import { readInstructions, Surroundings } from './surroundings.js';
import type { QualityReport, ScoreOptions, TextOptions } from './types.js';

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
  return scoreAmong(new Surroundings(), path, options);
}

/** The same, sharing what has been read of the folders around it. */
export function scoreAmong(surroundings: Surroundings, path: string, options: ScoreOptions): QualityReport {
  return score(documentAt(path, options), options, surroundings, true);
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
