import { ActivatorError } from '../../../base/errors.js';
import { type RatchetResult, ratchet } from '../../../optimize/ratchet/decide.js';
import { STABLE_RANGE, stability } from '../../../optimize/ratchet/passes.js';
import { checkComparable, readScores } from '../../../optimize/ratchet/scores.js';
import { defineCommand, JSON_FLAG } from '../../command.js';
import { inert, note, print, printJson } from '../../output.js';

export const command = defineCommand({
  usage: 'ratchet --old SCORES --new SCORES [flags]',
  description:
    'Decides whether to keep an edit: only when the median score rises by more than the noise band.\nSCORES is three or more numbers with commas between, or a file from "activator rate --json".',
  flags: {
    old: { type: 'string', value: 'SCORES', help: 'the passes before the edit' },
    new: { type: 'string', value: 'SCORES', help: 'the passes after it' },
    band: { type: 'number', value: 'N', help: 'the rise that must be exceeded (default 2)' },
    widen: { type: 'boolean', help: 'widen the band to the spread of the passes, as "optimize" does' },
    ...JSON_FLAG,
  },
  examples: [
    'activator ratchet --old 74.4,74.4,74.4 --new 76.4,76.4,76.4',
    'activator ratchet --old old.json --new new.json --widen',
  ],
  run(flags) {
    if (flags.old === undefined || flags.new === undefined) {
      throw new ActivatorError('usage', 'Give both --old and --new, as in --old 70,71,70.5 --new 75,74,76.');
    }
    const [before, after] = [readScores(flags.old), readScores(flags.new)];
    for (const caution of checkComparable(before, after)) note(inert(caution));
    const decide = (widen = false): RatchetResult => ratchet(before.scores, after.scores, { band: flags.band, widen });
    const result = decide(flags.widen);
    if (flags.json) {
      printJson(result);
      return 0;
    }
    const { decision, old, new: next, delta, band } = result;
    print(`${decision}: the median went from ${old} to ${next}, by ${delta}, against a band of ${band}.`);
    const sides = Object.entries({ '--old': before, '--new': after }).filter(
      ([, side]) => stability(side.scores) === decision,
    );
    const cure = decision === 'unstable' ? 'so no decision is made' : 'so add a fourth';
    for (const [flag] of sides) print(`The passes of ${flag} lie more than ${STABLE_RANGE} apart, ${cure}.`);
    const widened = decide(true);
    if (decision === 'keep' && widened.decision !== 'keep') {
      note(
        `Passes this far apart could differ by ${widened.band} by chance. With --widen, the edit would not be kept.`,
      );
    }
    return 0;
  },
});
