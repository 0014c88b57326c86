import { basename } from 'node:path';
import { ActivatorError } from '../base/errors.js';
import { FORMATS } from './registry.js';
import type { Format, QualityReport } from './types.js';

const SHORT_NAMES: Record<string, Format> = {
  skill: 'skill.md',
  claude: 'claude.md',
  cursor: 'cursorrules',
  '.cursorrules': 'cursorrules',
  agents: 'agents.md',
  'system-prompt': 'system_prompt',
};

const BY_NAME: [RegExp, Format][] = [
  [/(?:^|\.)skill\.md$/i, 'skill.md'],
  [/(?:^|\.)claude(?:\.local)?\.md$/i, 'claude.md'],
  [/\.cursorrules$/i, 'cursorrules'],
  [/(?:^|\.)agents\.md$/i, 'agents.md'],
  [/\.(?:prompt|system)$/i, 'system_prompt'],
];

export const ROLE = /\b(?:you are|you're|act as|your role is)\b/i;

export function parseFormat(name: string): Format {
  const key = name.toLowerCase();
  if (Object.hasOwn(FORMATS, key)) return key as Format;
  if (Object.hasOwn(SHORT_NAMES, key)) return SHORT_NAMES[key] as Format;
  throw new ActivatorError('usage', `"${name}" is not a format. Use one of ${Object.keys(FORMATS).join(', ')}.`);
}

export function formatOfName(path: string): Format | undefined {
  return BY_NAME.find(([pattern]) => pattern.test(basename(path)))?.[1];
}

/** Goes by the file's name. The text decides only for a .txt file, and where there is no name. */
export function detectFormat(text: string, path?: string): Format {
  const hasFrontmatter = /^\s*---[ \t]*\n/.test(text);
  if (path === undefined) {
    return hasFrontmatter ? 'skill.md' : ROLE.test(text.slice(0, 200)) ? 'system_prompt' : 'unknown';
  }
  return (
    formatOfName(path) ?? (/\.txt$/i.test(path) && !hasFrontmatter && ROLE.test(text) ? 'system_prompt' : 'unknown')
  );
}

export function tokenBudget(text: string, format: Format): QualityReport['token_budget'] {
  const tokens = Math.floor(text.length / 4);
  const { budget } = FORMATS[format];
  return {
    tokens,
    budget,
    within_budget: tokens <= budget,
    ratio: Math.round((100 * tokens) / budget) / 100,
    severity: tokens > budget ? 'over' : tokens > 0.8 * budget ? 'warning' : 'ok',
  };
}
