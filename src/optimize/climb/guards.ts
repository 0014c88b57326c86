import { basename, dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { LIMITS } from '../../base/limits.js';
import { scoreText } from '../../quality/score.js';
import type { Finding } from '../../quality/types.js';
import { parseSkill } from '../../skills/parse.js';
import { plainText } from './edit.js';

const GROWTH = 1.5;
/** Half of a very short skill would not be room for one good paragraph. */
const LEAST_ROOM = 400;
const DESCRIPTION_LENGTH = 1024;
/** Other keys grant tools, run hooks or steer hosts, which is not for a model to decide. */
const EDITABLE_KEYS = ['name', 'description', 'when_to_use'];

export interface Change {
  /** Where the skill lives, for the files that it mentions. */
  file: string;
  original: string;
  before: string;
  after: string;
}

/** The most characters that any version of the skill may have. */
export function sizeLimit(original: string): number {
  const { length } = plainText(original);
  return Math.max(Math.floor(length * GROWTH), length + LEAST_ROOM);
}

/** Why an edit is refused without being rated, if it is. */
export function refusal(change: Change): string | undefined {
  return bloat(change) ?? brokenFrontmatter(change) ?? newFault(change);
}

function bloat({ original, after }: Change): string | undefined {
  const [length, limit] = [plainText(after).length, sizeLimit(original)];
  if (length <= limit && Buffer.byteLength(after) <= LIMITS.skillFileBytes) return undefined;
  return `It bloats the skill to ${length} characters, where the limit is ${limit}.`;
}

function brokenFrontmatter({ file, before, after }: Change): string | undefined {
  const read = (text: string) => {
    const faults = new Map<string, string>();
    const skill = parseSkill(plainText(text), basename(dirname(file)), (_, code, message) => faults.set(code, message));
    return { ...skill, faults };
  };
  const [old, next] = [read(before), read(after)];
  const fault = [...next.faults].find(([code]) => !old.faults.has(code) && old.frontmatterState !== 'missing');
  if (fault || (next.frontmatterState === 'repaired' && old.frontmatterState !== 'repaired')) {
    return `It breaks the frontmatter: ${fault?.[1] ?? [...next.faults.values()][0]}`;
  }
  if (next.name !== old.name) return 'It breaks the frontmatter: the name changes.';
  if (next.description.length > Math.max(DESCRIPTION_LENGTH, old.description.length)) {
    return `It breaks the frontmatter: the description passes ${DESCRIPTION_LENGTH} characters.`;
  }
  const changed = Object.keys({ ...old.frontmatter, ...next.frontmatter }).find(
    (key) => !EDITABLE_KEYS.includes(key) && !isDeepStrictEqual(old.frontmatter[key], next.frontmatter[key]),
  );
  if (changed !== undefined) return `It changes "${changed}" in the frontmatter, which only the author may.`;
  return old.body.trim() && !next.body.trim() ? 'It leaves the skill without instructions.' : undefined;
}

function newFault({ file, before, after }: Change): string | undefined {
  if (!after.trim()) return 'It leaves the skill without instructions.';
  const [old, next] = [scoreText(before, { path: file }), scoreText(after, { path: file })];
  const added = (matters: (finding: Finding) => boolean): Finding | undefined => {
    const count = (findings: Finding[], rule: string): number => findings.filter((one) => one.rule === rule).length;
    return next.findings.findLast(
      (one) => matters(one) && count(next.findings, one.rule) > count(old.findings, one.rule),
    );
  };
  const risk = added(({ dimension }) => dimension === 'security');
  if (risk || next.security.score < old.security.score) {
    return `It trips the security signal: ${risk?.message ?? `its score falls to ${next.security.score}.`}`;
  }
  const error = added(({ severity, file: suite }) => severity === 'error' && !suite);
  return error && `It adds an error: ${error.message}`;
}
