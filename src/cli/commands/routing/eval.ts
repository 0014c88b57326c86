import { ActivatorError } from '../../../base/errors.js';
import { currentStore } from '../../../routing/create.js';
import { readCases } from '../../../routing/eval/cases.js';
import { answererOf, type Evaluation, evaluate, type Metrics } from '../../../routing/eval/evaluate.js';
import { settingsOf } from '../../../routing/options.js';
import { StoreRouter } from '../../../routing/router.js';
import { defineCommand, JSON_FLAG } from '../../command.js';
import { inert, note, print, printJson } from '../../output.js';
import { ROUTING_FLAGS, routingOptions } from '../../routing-flags.js';
import { clip, colour, count } from '../../terminal.js';
import { NO_SKILLS } from './list.js';

const MEANINGS: Record<keyof Metrics, string> = {
  first: 'the best skill is an expected one',
  found: 'an expected skill is suggested',
  rejected: 'no rejected skill is suggested',
  silent: 'nothing is suggested for a "none" case',
  extra: 'unexpected suggestions per case',
  pass: 'a case meets all its conditions',
};
const SHOWN = { failures: 20, confusions: 8 };

const gate = (name: keyof Metrics) =>
  ({ type: 'number', value: 'N', help: `exit 1 below this share: ${MEANINGS[name]}` }) as const;

export const command = defineCommand({
  usage: 'eval CASES... [flags]',
  description:
    'Measures routing on labelled messages: JSON lines of {"message", "expect", "reject", "none"},\n' +
    "skill-creator's list of trigger queries, or an eval-suite.json.",
  flags: {
    'min-first': gate('first'),
    'min-found': gate('found'),
    'min-rejected': gate('rejected'),
    'min-silent': gate('silent'),
    'min-pass': gate('pass'),
    'max-extra': { type: 'number', value: 'N', help: `exit 1 above this many ${MEANINGS.extra}` },
    skill: {
      type: 'string',
      value: 'NAME',
      help: 'the skill that a trigger list is about (default: the one it lies in)',
    },
    ...JSON_FLAG,
    ...ROUTING_FLAGS,
  },
  args: [1, Number.POSITIVE_INFINITY],
  examples: ['activator eval cases.jsonl --skills ./skills --min-found 0.8', 'activator eval skills/*/eval-suite.json'],
  run(flags, paths) {
    const floors = (['first', 'found', 'rejected', 'silent', 'pass'] as const).map((name) => ({
      name,
      floor: flags[`min-${name}`],
    }));
    for (const { name, floor = 0 } of floors) {
      if (floor < 0 || floor > 1)
        throw new ActivatorError('usage', `--min-${name} is a share from 0 to 1, such as 0.8.`);
    }
    const cases = paths.flatMap((path) =>
      readCases(path, flags.skill).map((each) => (paths.length > 1 ? { ...each, id: `${path}:${each.id}` } : each)),
    );
    const options = routingOptions(flags);
    const settings = settingsOf(options);
    const store = currentStore(options);
    if (store.summary.skills === 0) throw new ActivatorError('not-found', NO_SKILLS);
    const result = evaluate(
      answererOf(new StoreRouter(store, settings), new StoreRouter(store, { ...settings, threshold: 0 })),
      cases,
    );
    if (flags.json) printJson(result);
    else report(result);
    if (result.unknown.length > 0)
      note(`No skill is called ${clip(result.unknown.join(', '), 200)}. Check the names, or --skills.`);

    const { metrics } = result;
    const missed = floors.flatMap(({ name, floor }) => {
      if (floor === undefined || (metrics[name] ?? -1) >= floor) return [];
      return metrics[name] === null
        ? `--min-${name}: no case measures it`
        : `${name} is ${metrics[name].toFixed(3)}, below ${floor}`;
    });
    if ((metrics.extra ?? 0) > (flags['max-extra'] ?? Infinity))
      missed.push(`extra is ${metrics.extra?.toFixed(3)}, above ${flags['max-extra']}`);
    for (const line of missed) note(`Failed: ${line}.`);
    return missed.length > 0 ? 1 : 0;
  },
});

function report({ metrics, cases, confusions, skipped }: Evaluation): void {
  const failures = cases.filter(({ pass }) => !pass);
  for (const { id, message, problems } of failures.slice(0, SHOWN.failures)) {
    print(`${colour.red('✗')} ${inert(id)}: ${inert(problems.join('; '))}\n  ${colour.dim(clip(message, 110))}`);
  }
  if (failures.length > SHOWN.failures) print(`…and ${failures.length - SHOWN.failures} more; --json lists them all.`);
  if (confusions.length > 0) print('\nMost confused:');
  for (const { expected, got, count: times } of confusions.slice(0, SHOWN.confusions))
    print(`  ${times}× ${inert(got)} in place of ${inert(expected)}`);
  print(
    `\n${cases.length - failures.length} of ${count(cases.length, 'case')} pass${skipped.length > 0 ? `; ${skipped.length} for manual-only skills left out` : ''}.`,
  );
  for (const [name, meaning] of Object.entries(MEANINGS)) {
    const value = metrics[name as keyof Metrics];
    if (value !== null) print(`  ${name.padEnd(8)} ${value.toFixed(3)}  ${colour.dim(meaning)}`);
  }
}
