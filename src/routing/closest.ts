import { compareText } from '../base/records.js';
import type { Settings } from './options.js';
import { classicRanking } from './profiles/classic.js';
import { defaultRanking } from './profiles/default.js';
import { reasonFor } from './reasons.js';
import { StoreRouter } from './router.js';
import type { Store } from './store/store.js';
import type { Explanation } from './types.js';

export type Standing = Pick<
  Explanation,
  'id' | 'path' | 'confidence' | 'score' | 'matches' | 'suggested' | 'reason' | 'threshold'
>;

/**
 * What `explain` says about the `most` closest skills that have any evidence, the suggested ones, and the skill
 * numbered `also`. Gathering every skill's evidence, as `explain` does, is too slow to follow typing.
 */
export function explainClosest(
  store: Store,
  settings: Settings,
  message: string,
  { most, also }: { most: number; also?: number },
): Standing[] {
  const chosen = new StoreRouter(store, settings).suggest(message);
  const ranking = (settings.profile === 'classic' ? classicRanking : defaultRanking)(message, store, settings.weights);
  return [...new Set([...ranking.candidates(0), ...(also === undefined ? [] : [also])])]
    .map((number) => {
      const skill = store.skill(number);
      const suggested = chosen.some(({ id, path }) => id === skill.id && path === skill.path);
      return { number, skill, suggested, ...ranking.assess(number) };
    })
    .sort((a, b) => b.measure - a.measure || compareText(a.skill.name, b.skill.name) || a.number - b.number)
    .filter(({ number, measure, suggested }, place) => suggested || number === also || (place < most && measure > 0))
    .map((ranked) => {
      const { number, skill, confidence, suggested } = ranked;
      const { score, matches: scored } = ranking.points(number);
      const matches = [...scored, ...ranking.evidence(number)];
      const threshold = settings.threshold ?? skill.threshold;
      const { measureName } = ranking;
      const reason = reasonFor({ ...ranked, matches, threshold, measureName, leader: chosen[0]?.skill });
      return { id: skill.id, path: skill.path, confidence, score, matches, suggested, reason, threshold };
    });
}
