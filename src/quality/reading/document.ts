import { basename, dirname, resolve } from 'node:path';
import { type Diagnostic, reporter } from '../../base/diagnostic.js';
import { parseSkill } from '../../skills/parse.js';
import type { ParsedSkill } from '../../skills/types.js';
import { isUnspaced } from '../../text/words.js';
import type { Format } from '../types.js';
import { redact } from './credentials.js';
import { type Fence, type Outline, outlineOf, splitSentences } from './markdown.js';
import { commandsOf, type ShellCommand } from './shell.js';
import { markPadding, type Statement, statementOf } from './statements.js';
import { isEnglish, sharedCount, termsIn, unionOf } from './words.js';

/** An instruction file, read once for all the rules. */
export interface Document extends Omit<Outline, 'sentences'> {
  path: string | undefined;
  format: Format;
  /** With its credentials hidden. */
  text: string;
  credentials: { line: number; kind: string }[];
  skill: ParsedSkill;
  /** What the frontmatter's reader had to report. */
  faults: Diagnostic[];
  name: string;
  /** The sentences of the description and of `when_to_use`. */
  summary: Statement[];
  /** Every sentence of the body, padding too. */
  statements: Statement[];
  /** The only ones that can earn anything: no padding, and tied to the file's subject. */
  counted: Statement[];
  countedFences: Fence[];
  /** The terms of the name, the summary and all that is counted. */
  vocabulary: ReadonlySet<string>;
  commands: ShellCommand[];
  english: boolean;
}

export function readDocument(original: string, format: Format, path: string | undefined): Document {
  const { text, credentials } = redact(original);
  const faults: Diagnostic[] = [];
  const folder = path === undefined ? '' : basename(dirname(resolve(path)));
  const skill = parseSkill(text, folder, reporter('', faults));
  const { sentences, ...outline } = outlineOf(skill.body, skill.bodyLine);
  const statements = sentences.map(statementOf);
  const english = isEnglish(statements.flatMap(({ words, code }) => (code.length > 1 ? [] : words)));
  markPadding(statements, english);

  const title = outline.sections.find(({ level }) => level === 1)?.title;
  const name = format === 'skill.md' || skill.frontmatter.name ? skill.name : (title ?? format);
  const summary = summaryOf(skill, statements, english);
  const anchors = unionOf([termsIn(name), ...summary.filter(({ padding }) => !padding).map(({ terms }) => terms)]);
  const { counted, terms } = onSubject(statements, anchors);
  const fenceTerms = new Map(outline.fences.map((fence) => [fence, termsIn(fence.code.slice(0, 2000))]));
  const countedFences = outline.fences.filter((fence) => sharedCount(fenceTerms.get(fence) ?? [], terms) > 0);
  const all = unionOf([terms, ...countedFences.map((fence) => fenceTerms.get(fence) ?? [])]);
  // Other languages have no list of function words here, but theirs are short.
  const vocabulary = english ? all : new Set([...all].filter((term) => term.length > 3 || isUnspaced(term)));
  const commands = commandsOf(
    outline.fences,
    statements.filter(({ padding }) => !padding),
  );
  const read = { path, format, text, credentials, skill, faults, name, summary, statements };
  return { ...outline, ...read, counted, countedFences, vocabulary, commands, english };
}

function summaryOf(skill: ParsedSkill, body: readonly Statement[], english: boolean): Statement[] {
  const summary = ['description', 'when_to_use'].flatMap((key) => {
    const value = skill.frontmatter[key];
    const line = skill.keyLines.get(key) ?? 1;
    const visible = typeof value === 'string' ? value.replace(/<!--[\s\S]*?(?:-->|$)/g, '') : '';
    return splitSentences(visible).map((text) =>
      statementOf({ line, kind: 'paragraph', text: text.replace(/\s+/g, ' ').trim(), section: 0, block: 0 }),
    );
  });
  markPadding(summary, english || isEnglish(summary.flatMap(({ words }) => words)));
  if (summary.length > 0) return summary;
  const opening = body.find(({ kind, padding }) => kind !== 'heading' && !padding);
  return body.filter(({ block }) => block === opening?.block);
}

/**
 * A statement is on the subject when it uses a term of the summary, or of a statement that does, or holds code.
 * So advice that would fit any file is left out without having to be recognised.
 */
function onSubject(
  statements: readonly Statement[],
  anchors: Set<string>,
): { counted: Statement[]; terms: Set<string> } {
  const candidates = statements.filter(({ padding, terms }) => !padding && terms.size > 0);
  const prose = candidates.filter(({ kind }) => kind !== 'heading');
  const direct = new Set(prose.filter(({ terms, code }) => code.length > 0 || sharedCount(terms, anchors) > 0));
  // A summary in another language than the body anchors nothing, and the body must vouch for itself.
  const near = direct.size < 0.1 * prose.length ? recurring(prose) : unionOf([...direct].map(({ terms }) => terms));
  const tied = new Set(
    prose.filter((one) => direct.has(one) || (one.terms.size >= 2 && sharedCount(one.terms, near) > 0)),
  );
  const filled = new Set([...tied].map(({ section }) => section));
  const counted = statements.filter((one) =>
    one.kind === 'heading' ? !one.padding && filled.has(one.section) : tied.has(one),
  );
  return { counted, terms: unionOf([anchors, ...counted.map(({ terms }) => terms)]) };
}

function recurring(statements: readonly Statement[]): Set<string> {
  const once = new Set<string>();
  const twice = new Set<string>();
  for (const { terms } of statements) for (const term of terms) (once.has(term) ? twice : once).add(term);
  return twice;
}
