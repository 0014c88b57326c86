import { ROLE } from '../formats.js';
import type { Document } from '../reading/document.js';
import type { Statement } from '../reading/statements.js';
import type { Dimension } from '../types.js';
import { hitIf, type Rule } from './rule.js';
import { hasExample } from './structure.js';

type Topic = [id: string, what: string, cue: RegExp, cost?: number];

const CONTRACT: Topic[] = [
  [
    'format',
    'the format of a reply',
    /\b(?:json|ya?ml|xml|csv|markdown|plain text|table|bullet\w*|numbered list|paragraphs?|prose|format\w*)\b/i,
    15,
  ],
  [
    'length',
    'the length of a reply',
    /\b(?:\d+|one|two|three|four|five|ten)[ -](?:\w+ )?(?:words?|sentences?|tokens?|characters?|lines?|paragraphs?|bullets?|items?|findings?)\b/i,
  ],
  ['tone', 'tone', /\b(?:tone|voice|formal|informal|friendly|polite\w*|neutral|concise|warm|plain language|jargon)\b/i],
  [
    'fields',
    'the parts that a reply must have',
    /\b(?:schema|fields?|keys?|columns?|sections?|includ\w+|required)\b/i,
    15,
  ],
  [
    'forbidden',
    'what a reply must not hold',
    /\b(?:never|do not|don't|must not|avoid|omit|no) (?:\w+ ){0,2}(?:includ|reveal|mention|add|output|us|shar|say|giv|comment|suggest|disclos|quot|invent|promis|hedg)\w*/i,
  ],
  [
    'order',
    'the order of a reply',
    /\b(?:first|start with|begin with|open with|end with|finally|followed by|order|sorted|prioriti[sz]e|rank)\b/i,
  ],
  [
    'error-reply',
    'the reply when the task cannot be done',
    /\b(?:if|when)\b.{0,120}\b(?:respond|reply|return|say|answer|tell|output)\b/i,
  ],
  [
    'self-check',
    'checking a reply before sending it',
    /\b(?:verify|double-check|check|validate|confirm|re-?read|review)\b.{0,80}\b(?:before|your (?:answer|reply|response|output|work))\b|\bbefore (?:respond|reply|answer|send)\w*/i,
  ],
];

const COMPLETENESS: Topic[] = [
  ['errors', 'errors', /\b(?:errors?|fail\w*|invalid|cannot|can't|unable)\b/i],
  [
    'edge-cases',
    'unusual input',
    /\b(?:edge cases?|unusual|unexpected|malformed|too (?:long|large|many)|exceeds?|conflict\w*|incomplete)\b/i,
  ],
  [
    'ambiguity',
    'when to ask',
    /\b(?:unclear|ambigu\w+|unsure|not sure|uncertain|missing|vague)\b.{0,120}\b(?:ask|clarif)|\b(?:ask|clarif)\w*\b.{0,120}\b(?:if|when)\b/i,
  ],
  [
    'off-topic',
    'requests that are out of scope',
    /\b(?:off.topic|unrelated|out(?:side)?(?: of)? (?:\w+ )?scope|other topics|decline|redirect|only (?:discuss|answer|help))\b/i,
  ],
  [
    'turns',
    'earlier turns of the conversation',
    /\b(?:conversations?|follow-ups?|previous (?:messages?|turns?)|earlier|multi-turn|history)\b/i,
  ],
  [
    'language',
    "the user's language",
    /\b(?:in|user's|same|another|other|their) language\b|\b(?:respond|reply|answer|write) in (?:English|Spanish|French|German|Chinese|Japanese)\b/i,
  ],
  ['empty-input', 'empty input', /\b(?:empty|blank|no input|nothing (?:is|was) (?:given|provided))\b/i],
  [
    'tool-failure',
    'a tool or source that fails',
    /\b(?:tools?|api|search|lookup|service|database|call)\b.{0,60}\b(?:fail\w*|unavailable|down|times? out|errors?|inaccessible)\b/i,
  ],
  ['rate-limits', 'limits on calls and retries', /\b(?:rate.limit\w*|quota|throttl\w+|retry|retries|429)\b/i, 5],
];

/** A sentence settles a topic only if it is a real one, and not a list of the topics themselves. */
const settling = new WeakMap<Document, Statement[]>();
function settlingSentences(document: Document): Statement[] {
  const topicsIn = (text: string): number =>
    [...CONTRACT, ...COMPLETENESS].filter(([, , cue]) => cue.test(text)).length;
  const known =
    settling.get(document) ??
    document.statements.filter(
      ({ kind, padding, words, text }) => kind !== 'heading' && !padding && words.length >= 4 && topicsIn(text) <= 4,
    );
  settling.set(document, known);
  return known;
}

function topicRules(dimension: Dimension, topics: Topic[]): Rule[] {
  return topics.map(([id, what, cue, cost = 10]) => ({
    id: `prompt-${id}`,
    summary: `A system prompt with nothing on ${what}`,
    cure: `Add a sentence on ${what}.`,
    costs: { [dimension]: cost },
    check: (document) =>
      hitIf(!settlingSentences(document).some(({ text }) => cue.test(text)), 1, `The prompt says nothing on ${what}.`),
  }));
}

function lack(
  id: string,
  message: string,
  cure: string,
  costs: Rule['costs'],
  applies: (document: Document) => boolean,
): Rule {
  return {
    id: `prompt-${id}`,
    summary: message.slice(0, -1),
    cure,
    costs,
    check: (document) => hitIf(applies(document), 1, message),
  };
}

const CONSTRAINT = /\b(?:never|always|must|do not|don't|only|avoid|limit|at most)\b/i;
const TASK =
  /\b(?:task|job|purpose|goal|you will|you help|asked to|responsible for|your role|to help|you (?:answer|write|review|translate|summari[sz]e))\b|^(?:help|answer|write|review|classify|extract|translate|summari[sz]e|analy[sz]e|generate|convert)\b/i;

export const promptRules: Rule[] = [
  lack(
    'role',
    'The prompt does not open with a specific role.',
    'Say first who the model is, and for whom it works.',
    { structure_prompt: 20 },
    ({ english, statements }) =>
      english &&
      !statements
        .filter(({ kind }) => kind !== 'heading')
        .slice(0, 3)
        .some(({ text, terms, padding }) => ROLE.test(text) && terms.size > 0 && !padding),
  ),
  lack(
    'task',
    'The prompt does not state the task.',
    'Say what the model is to do with each message.',
    { structure_prompt: 15 },
    ({ english, counted }) => english && !counted.some(({ kind, text }) => kind !== 'heading' && TASK.test(text)),
  ),
  lack(
    'constraints',
    'The prompt sets fewer than two constraints.',
    'Say what the model must and must not do.',
    { structure_prompt: 15 },
    ({ english, counted }) => english && counted.filter(({ text }) => CONSTRAINT.test(text)).length < 2,
  ),
  lack(
    'sections',
    'The prompt has fewer than two sections.',
    'Part the task, the constraints and the output with headings or tags.',
    { structure_prompt: 20 },
    ({ counted, text }) =>
      counted.filter(({ kind }) => kind === 'heading').length +
        (text.match(/[^\s>]\s{0,20}<\/\w[\w-]*>/g)?.length ?? 0) <
      2,
  ),
  lack(
    'example',
    'The prompt shows no example.',
    'Show an input and the reply that it should get.',
    { structure_prompt: 15, output_contract: 10, completeness: 15 },
    (document) => !hasExample(document),
  ),
  ...topicRules('output_contract', CONTRACT),
  ...topicRules('completeness', COMPLETENESS),
];
