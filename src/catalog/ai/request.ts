import * as z from 'zod';
import { ActivatorError } from '../../base/errors.js';
import { isRecord } from '../../base/records.js';
import { FENCE_RULE, fence } from '../../models/fence.js';
import type { ChatRequest } from '../../models/types.js';
import type { ParsedSkill } from '../../skills/types.js';

/** A skill's subject is plain well before this, and the rest would only cost tokens. */
const EXCERPT_LENGTH = 8000;

export const MOST = { keywords: 25, tags: 5, use_cases: 6, intent_patterns: 4 } as const;

export interface Draft {
  keywords: Record<string, string[]>;
  tags?: string[];
  use_cases: string[];
  intent_patterns: string[];
}

/** The names under which INDEX.yaml lists keywords, from names or codes such as `ko`. */
export function languageNames(given: readonly string[]): string[] {
  const names = new Intl.DisplayNames('en', { type: 'language' });
  const languages = given.map((language) => {
    if (/^[a-z]{2}(-[a-z]{2})?$/i.test(language)) return (names.of(language) ?? language).toLowerCase();
    if (/^\p{L}[\p{L}\p{M} -]{1,39}$/u.test(language)) return language.toLowerCase();
    throw new ActivatorError('usage', `"${language}" is not a language. Give names or codes, as in english,ko.`);
  });
  return languages.length > 0 ? [...new Set(languages)] : ['english'];
}

export function draftRequest(skill: ParsedSkill, languages: readonly string[]): ChatRequest {
  const { name, description, frontmatter, body } = skill;
  const whenToUse = typeof frontmatter.when_to_use === 'string' ? `\nwhen to use: ${frontmatter.when_to_use}` : '';
  const excerpt = `name: ${name}\ndescription: ${description}${whenToUse}\n\n${body.trim()}`.slice(0, EXCERPT_LENGTH);
  const keywords = Object.fromEntries(languages.map((language) => [language, []]));
  const shape = JSON.stringify({ keywords, tags: [], use_cases: [], intent_patterns: [] });
  return {
    temperature: 0.3,
    system: `You index the skills of an AI agent, so that a word matcher can tell which one a user's message needs. ${FENCE_RULE}`,
    prompt: `${fence('skill', excerpt.replace(/[\ud800-\udbff]$/, ''))}

Think of what people type when they need this skill and have never read it. Then fill in this JSON object:
${shape}

- keywords: for each language listed, 15 to ${MOST.keywords} terms of one or two words, written in that language. Put the three most telling first. Include synonyms, symptoms and inflected forms, since only whole words match. Leave out words that would fit most other skills too.
- tags: up to ${MOST.tags} broad categories.
- use_cases: 4 to ${MOST.use_cases} short phrases, each a situation that calls for the skill, and none that it rules out.
- intent_patterns: 2 to ${MOST.intent_patterns} regular expressions that join an action to its object, in the form (verb|verb).*(noun|noun). Case is ignored. Use no lookaround and no backreference.

Reply with the JSON object alone.`,
  };
}

export function draftSchema(languages: readonly string[]): z.ZodType<Draft> {
  // A server that enforces the schema stops a small model from listing for ever. A longer list is merely cut.
  const list = (maxItems: number, least = 0) =>
    z
      .array(z.string().meta({ maxLength: 120 }))
      .min(least)
      .meta({ maxItems });
  const byLanguage = z.object(Object.fromEntries(languages.map((language) => [language, list(MOST.keywords, 1)])));
  const keyed = (value: unknown): unknown => {
    if (Array.isArray(value) && languages.length === 1) return { [String(languages[0])]: value };
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([language, words]) => [language.toLowerCase(), words]));
  };
  return z.object({
    keywords: z.preprocess(keyed, byLanguage),
    use_cases: list(MOST.use_cases),
    intent_patterns: list(MOST.intent_patterns),
    tags: list(MOST.tags).optional(),
  });
}
