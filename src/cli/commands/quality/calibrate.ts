import { calibrate, resultsPath } from '../../../quality/calibration.js';
import { weightEntries } from '../../../quality/registry.js';
import { defineCommand, JSON_FLAG } from '../../command.js';
import { print, printJson } from '../../output.js';
import { shortPath } from '../../terminal.js';

export const command = defineCommand({
  usage: 'calibrate [RESULTS.jsonl] [flags]',
  description:
    'Derives weights from the results that "score --runtime" recorded. Only score uses them, and only with ACTIVATOR_CALIBRATED_WEIGHTS=1.',
  flags: JSON_FLAG,
  args: [0, 1],
  examples: ['activator score skills --runtime && activator calibrate'],
  run({ json }, [results = resultsPath()]) {
    const calibration = calibrate(results);
    if (json) {
      printJson(calibration);
      return 0;
    }
    const rows = weightEntries(calibration.weights).map(
      ([name, weight]) =>
        `${name.padEnd(14)}${weight.toFixed(3).padStart(7)}${(calibration.correlations[name] ?? 0).toFixed(2).padStart(13)}`,
    );
    print(['dimension      weight  correlation', ...rows].join('\n'));
    print(
      `\nSaved to ${shortPath(calibration.path)}, from ${calibration.results} results. Set ACTIVATOR_CALIBRATED_WEIGHTS=1 to use them.`,
    );
    return 0;
  },
});
