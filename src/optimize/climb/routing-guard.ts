import { basename, dirname } from 'node:path';
import { findSuite } from '../../quality/suite/read.js';
import { createRouter } from '../../routing/create.js';
import { findSkills } from '../../skills/crawl.js';
import { parseSkill } from '../../skills/parse.js';
import { readSkill } from '../../skills/read.js';
import type { ParsedSkill, Skill } from '../../skills/types.js';
import { plainText } from './edit.js';

const OWN_ID = '(the skill under test)';

/** Compares how two versions route. `prompts` should reach the skill; none of `unseen` is used, or named in the reason. */
export type RoutingGuard = (
  before: string,
  after: string,
  prompts: readonly string[],
  unseen?: readonly string[],
) => string | undefined;

/**
 * Routes among the skills in sibling folders. The skill should be suggested for its original description and its
 * eval suite's positive triggers, and not for the negative ones or its siblings' descriptions.
 */
export function routingGuard(file: string, original: string): RoutingGuard {
  const folder = dirname(file);
  const parse = (text: string): ParsedSkill => parseSkill(plainText(text), basename(folder), () => {});
  const siblings = findSkills(dirname(folder), [], { depth: 1 })
    .filter((place) => place.folder !== folder)
    .flatMap((place) => readSkill(place, []) ?? []);
  const purpose = parse(original).description;
  const standing = [
    ...(findSuite(file, undefined).suite?.triggers ?? []),
    ...siblings.map(({ description }) => ({ prompt: description, wanted: false })),
  ];
  const others = siblings.map((sibling) => asSkill(sibling, sibling.folder));
  const suggester = (text: string) => {
    const router = createRouter({ skills: [asSkill(parse(text), OWN_ID), ...others], cache: false });
    return (message: string): boolean => router.suggest(message).some(({ id }) => id === OWN_ID);
  };

  return (before, after, prompts, unseen = []) => {
    const [was, is] = [suggester(before), suggester(after)];
    if (was(purpose) && !is(purpose)) return 'It routes worse: the original description no longer reaches the skill.';
    const messages = [...prompts.map((prompt) => ({ prompt, wanted: true })), ...standing];
    const flipped = messages.filter(({ prompt }) => !unseen.includes(prompt) && was(prompt) !== is(prompt));
    const lost = flipped.filter(({ prompt, wanted }) => is(prompt) !== wanted);
    const [example] = lost;
    if (!example || lost.length <= flipped.length - lost.length) return undefined;
    const quoted = JSON.stringify(example.prompt.slice(0, 80));
    return `It routes worse: the skill is ${example.wanted ? 'no longer' : 'now wrongly'} suggested for ${quoted}.`;
  };
}

/** Only the words that every host sees. Keywords, which no edit can change, would hide harm to the description. */
function asSkill({ name, description, body, frontmatter }: ParsedSkill, id: string): Skill {
  const { when_to_use } = frontmatter;
  return { id, name, description, body, ...(typeof when_to_use === 'string' ? { when_to_use } : {}) };
}
