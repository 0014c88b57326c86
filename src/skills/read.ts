import { basename } from 'node:path';
import { type Diagnostic, reporter } from '../base/diagnostic.js';
import { ActivatorError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { readText } from '../base/read.js';
import { SKILL_FILE, type SkillPlace } from './crawl.js';
import { parseSkill } from './parse.js';
import type { SkillFile } from './types.js';

/** Reads one skill. A file that gives none leaves a diagnostic instead. */
export function readSkill(place: SkillPlace, diagnostics: Diagnostic[]): SkillFile | undefined {
  const report = reporter(place.file, diagnostics);
  let text: string;
  try {
    text = readText(place.file, LIMITS.skillFileBytes);
  } catch (error) {
    if (!(error instanceof ActivatorError)) throw error;
    report('error', error.code === 'limit' ? 'too-large' : 'unreadable', error.message.replace(place.file, 'The file'));
    return undefined;
  }
  if (!text.trim()) {
    report('error', 'empty-file', 'The file is empty. Add a name, a description and instructions, or remove it.', 1);
    return undefined;
  }
  if (basename(place.file) !== SKILL_FILE) {
    report(
      'warning',
      'file-name-case',
      `Hosts on a case-sensitive disk do not see this file. Rename it to ${SKILL_FILE}.`,
    );
  }
  return { ...parseSkill(text, basename(place.folder), report), ...place };
}
