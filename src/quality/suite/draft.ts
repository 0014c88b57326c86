import type { Document } from '../reading/document.js';

const EDGES = {
  minimal_input: 'leaves out something that the skill needs',
  invalid_path: 'names something that does not exist',
  scale_extreme: 'is far larger than usual',
  malformed_input: 'holds broken or contradictory input',
  missing_deps: 'needs a tool or source that is not there',
};

/** An eval suite to fill in. An entry counts only once none of its texts opens with `TODO:`. */
export function draftSuite({ name, sections }: Document): object {
  const topics = sections.filter(({ level, lastLine }) => level === 2 && lastLine).map(({ title }) => title);
  const assertion = (type: string, value: string) => ({
    type,
    value: `TODO: ${value}`,
    description: '',
  });
  const triggers = (count: number, wanted: boolean, hint: string) =>
    Array.from({ length: count }, (_, index) => ({
      id: `${wanted ? 'positive' : 'negative'}-${index + 1}`,
      prompt: `TODO: ${hint}`,
      should_trigger: wanted,
    }));
  return {
    skill_name: name,
    version: '1.0.0',
    triggers: [
      ...triggers(5, true, `a request for ${name}, as a user would type it`),
      ...triggers(3, false, `a request that sounds close, but that ${name} is not for`),
    ],
    test_cases: [0, 1, 2].map((index) => ({
      id: `case-${index + 1}`,
      prompt: `TODO: a real task${topics[index] ? ` that needs the section "${topics[index]}"` : ''}`,
      assertions: [
        assertion('response_contains', 'words that only a right reply holds'),
        assertion('response_matches', 'a regular expression that a right reply matches'),
        assertion('response_excludes', 'words that the likeliest wrong reply holds'),
      ],
    })),
    edge_cases: Object.entries(EDGES).map(([category, hint], index) => ({
      id: `edge-${index + 1}`,
      category,
      prompt: `TODO: a request that ${hint}`,
      expected_behavior: 'TODO: what the agent should do then',
      assertions: [assertion('response_matches', 'a regular expression that shows that it did')],
    })),
  };
}
