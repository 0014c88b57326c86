import type { Message } from '../../text/message.js';
import { comparable } from '../../text/phrases.js';
import type { Store } from '../store/store.js';
import type { Boosts } from './types.js';

const STRENGTH = 0.97;
const LONGEST_NAME = 8;
const INVOKING = /^(?:use|using|load|follow|invoke|apply|activate)$/;

/** Finds the skills that a message asks for by name: "the pdf skill", "$pdf", "load systematic debugging", or the name alone. */
export function namedSkills(message: Message, store: Store): Boosts {
  const boosts: Boosts = new Map();
  const look = (words: string[]): boolean => {
    const name = words.join(' ');
    const skills = store.named(name);
    for (const skill of skills) boosts.set(skill, [{ type: 'named', term: name, strength: STRENGTH }]);
    return skills.length > 0;
  };
  const wanted = message.parts
    .filter(({ role }) => role !== 'refused' && role !== 'pasted')
    .map(({ text }) => text)
    .join(' ');
  for (const [, name = ''] of wanted.matchAll(/(?:^|\s)\$([a-z][\w:-]*)/g)) look([comparable(name)]);

  const words = comparable(wanted)
    .split(/[\s"'`*/,;!?()]+|[.:](?!\w)/)
    .filter(Boolean);
  if (words.length <= LONGEST_NAME && message.parts.length === 1) look(words);
  for (const [at, word] of words.entries()) {
    const isSkill = word === 'skill';
    if (!isSkill && !INVOKING.test(word)) continue;
    const from = words[at + 1] === 'the' ? at + 2 : at + 1;
    // After a mere verb, a name of one word is too likely to be just a word. The longest name wins.
    for (let length = LONGEST_NAME; length >= (isSkill ? 1 : 2); length--) {
      if (isSkill && length <= at && look(words.slice(at - length, at))) break;
      if (from + length <= words.length && look(words.slice(from, from + length))) break;
    }
  }
  return boosts;
}
