import type { StoredSkill } from './store/store.js';
import type { Match } from './types.js';

/** How one skill fared. */
export interface Outcome {
  skill: StoredSkill;
  matches: Match[];
  measureName: string;
  measure: number;
  threshold: number;
  veto: string | undefined;
  suggested: boolean;
  /** The best skill that was suggested. */
  leader: string | undefined;
}

const NEW_KEYWORD = 'Add a word or phrase of this message to its keywords in INDEX.yaml';

/** Says why a skill was suggested, or why not and which edit would change that. */
export function reasonFor({
  skill,
  matches,
  measureName,
  measure,
  threshold,
  veto,
  suggested,
  leader,
}: Outcome): string {
  const figure = `${measureName} ${measureName === 'score' ? measure : (Math.floor(measure * 100) / 100).toFixed(2)}`;
  if (suggested) return `Its ${figure} exceeds the threshold of ${threshold}.`;
  if (skill.manual) return `It is never suggested: ${skill.manual}. Change that setting to let it activate by itself.`;
  if (veto) return `The message holds "${veto}". Take that out of its exclude_when to allow it.`;
  if (measure > threshold)
    return `Its ${figure} passes, but better skills fill the limit. Raise the limit, or its priority.`;
  if (measureName === 'confidence' && threshold >= 1)
    return `A threshold of ${threshold} mutes it. Set confidence_threshold below 1.`;

  const words = (type: string): string =>
    matches
      .filter((match) => match.type === type)
      .map(({ term }) => `"${term}"`)
      .join(', ');
  const causes = [
    words('negated') && `the message turns down ${words('negated')}`,
    words('incidental') && `${words('incidental')} stands only in a path, quotation or paste`,
    words('excluded') && `its description rules out ${words('excluded')}`,
    leader && measure > 0 && `${leader} fits better`,
  ].filter(Boolean);
  const because = causes.length > 0 ? `: ${causes.join('; ')}` : '';
  if (measure === 0) return `Nothing in the message counts for it${because}. ${NEW_KEYWORD}.`;
  const lower = Math.ceil(measure * 20 - 1) / 20;
  const orLower = lower >= threshold / 2 ? `, or lower its confidence_threshold to ${lower}` : '';
  return `Its ${figure} does not exceed the threshold of ${threshold}${because}. ${NEW_KEYWORD}${orLower}.`;
}
