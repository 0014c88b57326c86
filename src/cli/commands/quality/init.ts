import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ActivatorError } from '../../../base/errors.js';
import { writeAtomically } from '../../../base/write.js';
import { documentAt } from '../../../quality/score.js';
import { draftSuite } from '../../../quality/suite/draft.js';
import { SUITE_FILE } from '../../../quality/suite/read.js';
import { defineCommand, JSON_FLAG } from '../../command.js';
import { print, printJson } from '../../output.js';
import { shortPath } from '../../terminal.js';
import { oneFile } from './targets.js';

export const command = defineCommand({
  usage: 'init [FILE|DIR] [flags]',
  description: 'Drafts an eval suite beside a skill. The draft earns nothing until it is filled in.',
  flags: {
    out: { type: 'string', value: 'FILE', help: `where to write it (default: ${SUITE_FILE} beside the file)` },
    ...JSON_FLAG,
  },
  args: [0, 1],
  examples: ['activator init skills/my-skill'],
  run({ out, json }, [target = 'SKILL.md']) {
    const file = oneFile(target);
    const suite = draftSuite(documentAt(file, {}));
    const path = out ?? join(dirname(file), SUITE_FILE);
    writeAtomically(path, `${JSON.stringify(suite, null, 2)}\n`, () => {
      if (existsSync(path))
        throw new ActivatorError('conflict', `${path} exists already. Edit it, or draft elsewhere with --out.`);
    });
    if (json) printJson({ path, suite });
    else print(`Drafted ${shortPath(path)}. Replace each text that opens with TODO:, and describe each assertion.`);
    return 0;
  },
});
