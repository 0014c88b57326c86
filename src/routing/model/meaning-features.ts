import { type Features, lowers, raises, sum } from './feature.js';
import { type FitSubject, SHORTLIST } from './shortlist.js';

/** All of these are 0 where there are no vectors. */

const closeness = ({ skill, list }: FitSubject): number => list.meaning?.closeness[skill] ?? 0;

/** The closeness of the closest other candidate, or that of an unrelated skill. */
function rival(subject: FitSubject): number {
  let top = 0;
  for (const { skill } of subject.list.candidates)
    if (skill !== subject.skill) top = Math.max(top, subject.list.meaning?.closeness[skill] ?? 0);
  return top;
}

export const FIT_BY_MEANING: Features<FitSubject> = {
  meaning: raises(closeness),
  /** A short message has few words to share, so its meaning counts for more. */
  briefMeaning: raises((subject) => closeness(subject) / Math.sqrt(subject.list.words.size || 1)),
};

export const NEED_BY_MEANING: Features<FitSubject> = {
  ...FIT_BY_MEANING,
  /** A few words can lie close to a skill by chance; many are less likely to. */
  sustainedMeaning: raises((subject) => closeness(subject) * Math.log(Math.min(subject.list.words.size, 20) || 1)),
};

/** Does the skill that fits best stand out by its meaning, whatever words it shares? */
export const STANDOUT_BY_MEANING: Features<FitSubject> = {
  meaning: raises(closeness),
  /** How far it is closer than every other skill, or behind the closest. */
  meaningLead: raises((subject) => closeness(subject) - rival(subject)),
  /** The same, against the whole shortlist. Missing places count as unrelated skills. */
  meaningGap: raises((subject) => {
    const { list } = subject;
    const all = sum(list.candidates, (candidate) => closeness({ ...candidate, list }));
    return closeness(subject) - all / Math.max(SHORTLIST.byWords, list.candidates.length);
  }),
  // One or two words lie close to some skill by chance, and a long message that needed it would have shared a word.
  fewWords: lowers(({ list }) => 1 / (list.words.size || 1)),
  manyWords: lowers(({ list }) => Math.log(list.words.size || 1)),
};
