import { join } from 'node:path';
import { type ChatCall, chatServer, type Scripted } from '../support/chat-server.js';
import { folderWith, skillText } from '../support/files.js';

export const SKILL = skillText('csv-cleaner', 'Cleans messy CSV files: removes duplicate rows and mends delimiters.', {
  body: '# Cleaning a CSV\n\n1. Read the header row.\n2. Remove duplicate rows.\n3. Save the cleaned copy.',
});

export const PROMPTS = ['alpha', 'bravo', 'charlie', 'delta'].map((word, id) => ({
  id,
  prompt: `Remove the duplicate rows of the messy CSV file ${word}`,
  expected: `No duplicates are left in ${word}`,
}));

const DIMENSIONS = 'frontmatter workflow edge_cases checkpoints specificity resources architecture behavior'.split(' ');

export function roleOf({ system }: ChatCall) {
  if (system.startsWith('You rate a skill')) return 'reader';
  if (system.startsWith('You rate responses')) return 'judge';
  if (system.startsWith('You improve')) return 'editor';
  return system.startsWith('You write test prompts') ? 'drafter' : 'runner';
}

export function ratings(level: number, overrides = {}): string {
  const levels = { ...Object.fromEntries(DIMENSIONS.map((id) => [id, level])), ...overrides };
  return JSON.stringify(
    Object.fromEntries(Object.entries(levels).map(([id, rating]) => [id, { evidence: `On ${id}`, rating }])),
  );
}

export function append(text: string): string {
  return JSON.stringify({ summary: `Add ${text.slice(0, 20)}`, find: '', replace: text });
}

type Role = (call: ChatCall, turn: number) => Scripted | undefined | Promise<Scripted | undefined>;

/**
 * A model whose every GOOD in a skill is worth one more on each dimension, and every BAD one less. With the skill,
 * it answers better than without. A role that is given may answer in its place.
 */
const DEFAULTS: Record<string, Role> = {
  reader({ prompt }) {
    const level = 5 + prompt.split('GOOD').length - prompt.split('BAD').length;
    return ratings(level, { checkpoints: level - 2 });
  },
  runner: ({ prompt }) => (prompt.includes('<skill>') ? 'skilled answer' : 'plain answer'),
  judge({ prompt }) {
    const responses = [...prompt.matchAll(/Response ([AB]):\n.*\n(.*)/g)].map(([, label, text]) => {
      const level = text.includes('skilled') ? 4 : 3;
      return [label, { notes: text, ratings: { intent: level, quality: level, restraint: level }, blocker: false }];
    });
    return JSON.stringify(Object.fromEntries(responses));
  },
  editor: (_, turn) => append(`Keep GOOD rows, take ${turn}.`),
  drafter: () => JSON.stringify({ prompts: PROMPTS }),
};

export async function scripted(roles: Record<string, Role> = {}, files: Record<string, string | Buffer | null> = {}) {
  const all = { 'SKILL.md': SKILL, 'test-prompts.json': JSON.stringify(PROMPTS), ...files };
  const present = Object.entries(all).filter(([, content]) => content !== null);
  const cwd = folderWith(
    Object.fromEntries(present.map(([name, content]) => [`skills/csv-cleaner/${name}`, content!])),
  );
  const by = (role: string) => server.calls.filter((call) => roleOf(call) === role);
  const server = await chatServer(async (call) => {
    const role = roleOf(call);
    const turn = by(role).length - 1;
    return (await roles[role]?.(call, turn)) ?? (await DEFAULTS[role](call, turn))!;
  });
  const skill = join(cwd, 'skills/csv-cleaner');
  const out = join(cwd, 'optimize-csv-cleaner');
  return { ...server, by, cwd, skill, file: join(skill, 'SKILL.md'), out, options: { model: server.settings, out } };
}
