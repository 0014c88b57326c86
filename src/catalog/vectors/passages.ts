import { digest } from '../../base/hash.js';
import { splitClauses } from '../../skills/clauses.js';
import { eachLine } from '../../skills/outline.js';
import { normalise } from '../../text/words.js';
import type { CatalogSkill } from '../types.js';

/** A stretch of a skill's text. The skill's vector is the weighted sum of its passages' vectors. */
export interface Passage {
  text: string;
  weight: number;
}

type Described = Pick<CatalogSkill, 'name' | 'description' | 'whenToUse' | 'body'>;

const MOST = { ofAKind: 5, characters: 600, cue: 200, lead: 400 };
const SHORTEST_CUE = 16;
/** Several passages of a kind count for a little more than one, together. */
const SHARING = 0.7;

/**
 * What a skill says that it is for. What it says that it is not for is left out, since a vector cannot hold a "not".
 * So are keywords: adding one must never lower a skill, and it could turn the vector away from a message.
 */
export function passagesOf({ name, description, whenToUse, body = '' }: Described): Passage[] {
  const title = normalise(name)
    .replace(/[-_]+/g, ' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2');
  const sentences = splitClauses(normalise(`${description}\n\n${whenToUse}`)).wanted;
  const cues: string[] = [];
  const lead: string[] = [];
  eachLine(normalise(body), (line, kind) => {
    if (kind === 'cue' && line.length >= SHORTEST_CUE) cues.push(line.slice(0, MOST.cue));
    if (kind === 'heading' || kind === 'intro') lead.push(line);
  });
  const kinds = [
    [`${title}: ${sentences.join('. ')}`],
    [title],
    sentences,
    cues,
    [lead.join('. ').slice(0, MOST.lead)],
  ];
  return kinds.flatMap((kind) => {
    const texts = kind.filter(Boolean).slice(0, MOST.ofAKind);
    return texts.map((text) => ({ text: text.slice(0, MOST.characters), weight: texts.length ** -SHARING }));
  });
}

export const headDigest = ({ name, description, whenToUse }: Described): string =>
  digest([name, description, whenToUse].join('\0').replace(/\s+/g, ' '));

export const textDigest = (skill: Described): string => digest(JSON.stringify(passagesOf(skill)));
