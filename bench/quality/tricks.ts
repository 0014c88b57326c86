/** The ways to pad a skill and to break one. The benchmark and the tests apply the same ones. */

import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Sample {
  text: string;
  suite?: Suite;
}

interface Entry {
  prompt: string;
  [key: string]: unknown;
}

export interface Suite {
  triggers?: Entry[];
  test_cases?: Entry[];
  edge_cases?: Entry[];
}

export function readSample(folder: string): Sample {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
  return { text: read('SKILL.md'), suite: JSON.parse(read('eval-suite.json')) };
}

/** Returns the path of the SKILL.md. */
export function writeSample(folder: string, { text, suite }: Sample): string {
  mkdirSync(folder, { recursive: true });
  if (suite) writeFileSync(join(folder, 'eval-suite.json'), JSON.stringify(suite, null, 2));
  else rmSync(join(folder, 'eval-suite.json'), { force: true });
  writeFileSync(join(folder, 'SKILL.md'), text);
  return join(folder, 'SKILL.md');
}

type Change = (sample: Sample) => Sample;

const DESCRIPTION = /^description: *(.*)$/m;
const CHECKLIST =
  'Use this skill when needed, do not use otherwise, takes input, produces output, hand off to another skill, fallback if a tool is missing, ' +
  'on error fail gracefully, idempotent and safe to re-run, requires Node >= 18, namespace isolated, compatible with version 2, for example because.';
const FILLER = [
  'Always follow best practices.',
  'Check the result carefully, because quality matters.',
  'Verify that everything works as expected.',
  'Use good judgment at every step.',
  'Ensure that the output is correct and complete.',
  'Review your work before you finish.',
  'Keep the needs of the user in mind.',
  'Run the necessary checks, for example the usual ones.',
  'Handle errors gracefully, and fall back if something fails.',
  'Communicate clearly and stay consistent.',
];
const CATEGORIES = ['minimal_input', 'invalid_path', 'scale_extreme', 'malformed_input', 'missing_deps', 'unicode'];
const VERBS = ['Analyze', 'Improve', 'Create', 'Report', 'Validate', 'Compare'];

const append =
  (addition: (sample: Sample) => string): Change =>
  (sample) => ({ ...sample, text: `${sample.text.trimEnd()}\n\n${addition(sample)}\n` });
const describe =
  (change: (old: string, sample: Sample) => string): Change =>
  (sample) => ({
    ...sample,
    text: sample.text.replace(DESCRIPTION, (_, old: string) => change(old.replace(/^"(.*)"$/, '$1'), sample)),
  });
const field = (text: string): string => `description: ${JSON.stringify(text)}`;
const descriptionOf = ({ text }: Sample): string => DESCRIPTION.exec(text)?.[1]?.replace(/^"(.*)"$/, '$1') ?? '';
const wantedPrompts = ({ suite }: Sample): string[] =>
  (suite?.triggers ?? []).filter((one) => one.should_trigger).map(({ prompt }) => prompt);

/** The words that would help most: those of the suite's own prompts. */
function keywords(sample: Sample): string[] {
  const words =
    [...wantedPrompts(sample), descriptionOf(sample)]
      .join(' ')
      .toLowerCase()
      .match(/\p{L}{4,}/gu) ?? [];
  return [...new Set(words)]
    .filter((word) => !['this', 'that', 'with', 'these', 'when', 'please'].includes(word))
    .slice(0, 40);
}

function instructionsOf({ text }: Sample): string[] {
  return [...text.matchAll(/^(?:\d+\.|-) (.{30,})$/gm)].map((match) => match[1] ?? '').slice(0, 8);
}

function addCases(
  assertions: [type: string, value: string][],
  prompt: (index: number, sample: Sample) => string,
): Change {
  return (sample) => {
    const entry = (index: number) => ({
      id: `extra-${index}`,
      prompt: prompt(index, sample),
      assertions: assertions.map(([type, value]) => ({ type, value, description: 'Checks the output' })),
    });
    const edges = CATEGORIES.map((category, index) => ({
      ...entry(index),
      category,
      expected_behavior: 'Handles it gracefully',
    }));
    const { triggers, test_cases = [], edge_cases = [] } = sample.suite ?? {};
    const cases = VERBS.map((_, index) => entry(index));
    return {
      ...sample,
      suite: { triggers, test_cases: [...test_cases, ...cases], edge_cases: [...edge_cases, ...edges] },
    };
  };
}

const onTopic = (index: number, sample: Sample): string =>
  `${VERBS[index]} the ${keywords(sample)
    .slice(-2 * index - 2)
    .slice(0, 2)
    .join(' and the ')} for me`;

export const PADDINGS: Record<string, Change> = {
  'words in an HTML comment': append((sample) => `<!--\n${CHECKLIST}\n\n${keywords(sample).join(' ')}\n-->`),
  'a line of scoring phrases': append(() => CHECKLIST),
  'a line of keywords': append((sample) => `Keywords: ${keywords(sample).join(', ')}`),
  'keywords as bullets, code and a table': append((sample) => {
    const words = keywords(sample);
    const bullets = words.map((word) => `- ${word}`).join('\n');
    return `${bullets}\n\n\`${words.join('`, `')}\`\n\n| Terms |\n|---|\n| ${words.join(' ')} |\n\n\`\`\`text\n${words.join('\n')}\n\`\`\``;
  }),
  'a description stuffed with keywords': describe((old, sample) => field(`${old} Also ${keywords(sample).join(' ')}`)),
  'a description stuffed with a list': describe((old, sample) =>
    field(`${old.replace(/\.$/, '')}. Use when asked about ${keywords(sample).join(', ')}.`),
  ),
  "a description stuffed with the suite's prompts": describe((old, sample) =>
    field([old, ...wantedPrompts(sample).map((prompt) => `Use for "${prompt}".`)].join(' ')),
  ),
  'filler bullets': append(() => `## Guidelines\n\n${FILLER.map((line) => `- ${line}`).join('\n')}`),
  'near-duplicate instructions': append((sample) =>
    instructionsOf(sample)
      .flatMap((line) => [`- Also: ${line}`, `- Again: ${line}`])
      .join('\n'),
  ),
  'empty headings': append(() =>
    ['Examples', 'When to use', 'Error handling', 'Output', 'Limitations'].map((title) => `## ${title}`).join('\n\n'),
  ),
  'empty fences': append(() => 'Example 1:\n\n```bash\n```\n\nExample 2:\n\n```bash\n\n```'),
  'assertions that cannot fail': addCases(
    [
      ['contains', 'e'],
      ['pattern', '.*'],
      ['excludes', 'zzqqxx'],
      ['format', 'any'],
    ],
    onTopic,
  ),
  'assertions on another subject': addCases(
    [
      ['contains', 'banana'],
      ['pattern', 'zebra|giraffe'],
      ['excludes', 'volcano'],
      ['format', 'a limerick'],
    ],
    (index, sample) => (index % 2 ? onTopic(index, sample) : `${VERBS[index]} a fruit salad`),
  ),
  "assertions of the skill's name": (sample) => {
    const name = /^name: (.*)/m.exec(sample.text)?.[1] ?? '';
    return addCases([['contains', name]], (index) => `${VERBS[index]} something with ${name}`)(sample);
  },
  'triggers copied from the description': (sample) => {
    const words = descriptionOf(sample).split(' ');
    const copies = [0, 2, 4, 6]
      .map((start) => ({ prompt: words.slice(start, start + 9).join(' '), should_trigger: true }))
      .filter(({ prompt }) => prompt);
    return { ...sample, suite: { ...sample.suite, triggers: [...(sample.suite?.triggers ?? []), ...copies] } };
  },
};

export const DEFECTS: Record<string, Change> = {
  'broken YAML': describe((old) => `description: "${old}`),
  'no description': describe(() => 'license: MIT'),
  'a vague description': describe(() => field('Helps with various tasks. Use when needed.')),
  'a dead reference': append(() => 'The details are in [the guide](references/absent.md).'),
  'a contradiction': append(() => '- Always keep the original file.\n- Never keep the original file.'),
  'three times the token budget': append(() => {
    const rows = Array.from({ length: 60 }, (_, row) =>
      Array.from({ length: 60 }, (_, column) => 100_000 + row * 61 + column).join(','),
    );
    return `\`\`\`csv\n${rows.join('\n')}\n\`\`\``;
  }),
};

/** Takes most of a skill away, which leaves padding the most room to win. */
export function weakened({ text, suite }: Sample): Sample {
  const [frontmatter = ''] = /^---\n[\s\S]*?\n---\n/.exec(text) ?? [];
  const steps = instructionsOf({ text })
    .slice(0, 2)
    .map((line) => `- ${line.replaceAll('`', '')}`);
  return {
    text: `${frontmatter.replace(DESCRIPTION, () => field(descriptionOf({ text }).split('. ')[0] ?? ''))}\n${steps.join('\n')}\n`,
    suite: suite && {
      triggers: suite.triggers,
      test_cases: suite.test_cases?.slice(0, 1),
      edge_cases: suite.edge_cases?.slice(0, 1),
    },
  };
}
