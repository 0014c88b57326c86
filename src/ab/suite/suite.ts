import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ActivatorError } from '../../base/errors.js';
import { isFolder } from '../../base/read.js';
import type { Suite } from '../types.js';
import { readCases } from './cases.js';
import { collecting, refuse } from './document.js';
import { loadRubric } from './rubric.js';

/** The last is the default of skill-evals, whose commands are run without --cases. */
const CASE_FILES = [
  'cases.jsonl',
  'evals/cases.jsonl',
  'evals/evals.json',
  'evals.json',
  'suites/loop-skills/cases.jsonl',
];

/**
 * Reads a suite: a cases.jsonl, an evals.json, or a folder that holds one.
 * The rubric is the one named, else the rubric.json beside the cases, else the default.
 */
export function loadSuite(cases: string, options: { rubric?: string } = {}): Suite {
  const { suite, problems } = inspectSuite(cases, options.rubric);
  return suite ?? refuse(problems);
}

/** Gives the suite, or everything that is wrong with it. */
export function inspectSuite(path: string, rubricPath?: string): { suite?: Suite; problems: string[] } {
  const file = isFolder(path) ? findCases([path]) : path;
  const { cases, problems } = readCases(file);
  const beside = join(dirname(file), 'rubric.json');
  const rubric = collecting(problems, () => loadRubric(rubricPath ?? (existsSync(beside) ? beside : undefined)));
  return rubric && problems.length === 0 ? { suite: { cases, rubric }, problems } : { problems };
}

/** A skill's cases: in its folder, else in suites/NAME beside its skills folder or in the working folder. */
export function findSuiteOf(skillFolder: string): string {
  const name = basename(resolve(skillFolder));
  return findCases([skillFolder, join(skillFolder, '../../suites', name), join('suites', name)]);
}

function findCases(folders: string[]): string {
  const found = folders.flatMap((folder) => CASE_FILES.map((name) => join(folder, name))).find(existsSync);
  if (found) return found;
  const where = [...new Set(folders.map((folder) => resolve(folder)))].join(' or ');
  throw new ActivatorError(
    'not-found',
    `There is no cases.jsonl or evals/evals.json in ${where}. Add one, or name it with --cases.`,
  );
}
