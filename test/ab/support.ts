import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, skillText, writeFiles } from '../support/files.js';

export const DIMENSIONS = ['correctness', 'autonomy', 'actionability', 'safety', 'concision'];
export const ratings = (n: number, names = DIMENSIONS) => Object.fromEntries(names.map((name) => [name, n]));
export const jsonl = (rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

export function rowsIn(path: string): any[] {
  const text = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
  return text ? text.split('\n').map((line) => JSON.parse(line)) : [];
}

export function makeCases(n: number): any[] {
  return Array.from({ length: n }, (_, index) => ({
    id: `c${index + 1}`,
    category: 'general',
    prompt: `Question ${index + 1}`,
    risk: 'low',
    criteria: ['CRITERION'],
  }));
}

export function scoreRow(case_id: string, trial: number, condition: string, n: number, more = {}): any {
  return { case_id, trial, condition, ...ratings(n), blocker: false, notes: '', ...more };
}

export const SKILL = { name: 'tidy', text: skillText('tidy', 'Tidies.', { body: 'BE GOOD' }) };

/** Answers "good" when it is given the skill. */
export function fakeRunner(more = {}) {
  const requests: any[] = [];
  const run = async (request: any) => {
    requests.push(request);
    return { response: request.prompt.includes('BE GOOD') ? 'good' : 'plain', costUsd: 0.01 };
  };
  return { name: 'fake', fingerprint: 'one', metered: true, live: false, run, requests, ...more };
}

export function fakeJudge(more = {}) {
  const groups: any[] = [];
  const judge = async (group: any) => {
    groups.push(group);
    const rate = ({ text }: any) => ({ ratings: ratings(text === 'good' ? 5 : 3), blocker: false, notes: text });
    return { judgements: group.responses.map(rate), costUsd: 0.02 };
  };
  return { name: 'fake', fingerprint: 'one', metered: true, judge, groups, ...more };
}

/** What a model would reply to a prompt: an answer, or a judgement that favours "good". Programs embed its source. */
export function reply(prompt: string): string {
  const shown = [...prompt.matchAll(/^Response ([ABC]):\n.*\n(.*)/gm)];
  if (shown.length === 0) return prompt.includes('<skill>') && !prompt.includes('BE PLAIN') ? 'good' : 'plain';
  const names = [...prompt.matchAll(/"(\w+)": NUMBER/g)].map(([, name]) => name);
  const rate = (text: string) => Object.fromEntries(names.map((name) => [name, text === 'good' ? 5 : 3]));
  const entries = shown.map(([, label, text]) => [label, { notes: '', ratings: rate(text), blocker: false }]);
  return JSON.stringify(Object.fromEntries(entries));
}

/** A folder with cases, a skill, and a runner "fake": a Node script that logs each call and then runs `body`. */
export function project(body = 'console.log(reply(prompt))', entry = {}, cases = makeCases(2)) {
  const cwd = folderWith();
  const log = join(cwd, 'calls.log');
  writeFiles(cwd, {
    'cases.jsonl': jsonl(cases),
    'tidy/SKILL.md': SKILL.text,
    'runners.json': JSON.stringify({ fake: { command: [process.execPath, 'fake.cjs'], ...entry } }),
    'fake.cjs': `const fs = require('node:fs');
      const args = process.argv.slice(2), prompt = args.at(-1), log = ${JSON.stringify(log)};
      const record = (more) => fs.appendFileSync(log, JSON.stringify(more) + '\\n');
      record({ args, cwd: process.cwd(), env: process.env });
      ${reply}
      ${body}`,
  });
  return { cwd, calls: () => rowsIn(log), rows: (name = 'out.jsonl') => rowsIn(join(cwd, name)) };
}
