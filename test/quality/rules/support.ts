import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scoreFile } from '../../../src/quality/index.js';
import { folderWith } from '../../support/files.js';

export const DESCRIPTION = 'Packs and labels parcels for the courier. Use when an order has to be shipped.';
export const BODY = `# Parcels

## Packing

Weigh the parcel on the bench scale, then pick the smallest carton that leaves 50 mm of padding.
Seal every seam of the carton with reinforced tape, because couriers stack parcels six high.
Print the courier label from the \`labels.csv\` manifest, and check the postcode against the order.
If the printer fails, write the waybill by hand. Pallets are out of scope; report them to the freight desk.
`;
export const SKILL = `---\nname: parcels\ndescription: ${DESCRIPTION}\n---\n${BODY}`;
/** The line on which text added to SKILL after a blank line starts. */
export const ADDED = SKILL.split('\n').length + 1;

export function scored(text: string, files: Record<string, string> = {}, name = 'parcels/SKILL.md') {
  return scoreFile(join(folderWith({ [name]: text, ...files }), name));
}

export function linesOf(rule: string, ...args: Parameters<typeof scored>): number[] {
  return scored(...args)
    .findings.filter((finding) => finding.rule === rule)
    .map(({ line }) => line);
}

/** Adds each text to a sound skill. A bad one must be reported, on its last line unless it gives another, from 0. */
export function ruleTests(table: Record<string, { bad: (string | [string, number])[]; good: string[] }>) {
  for (const [rule, { bad, good }] of Object.entries(table)) {
    test(rule, () => {
      for (const entry of bad) {
        const [text, offset] = typeof entry === 'string' ? [entry, entry.split('\n').length - 1] : entry;
        expect(linesOf(rule, `${SKILL}\n${text}\n`), text).toEqual([ADDED + offset]);
      }
      for (const text of good) expect(linesOf(rule, `${SKILL}\n${text}\n`), text).toEqual([]);
    });
  }
}

export const shell = (command: string): [string, number] => [`\`\`\`sh\n${command}\n\`\`\``, 1];
