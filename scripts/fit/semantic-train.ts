import { weigh } from '../../src/routing/model/feature.js';
import { LEADER_FEATURES, STANDOUT_FEATURES } from '../../src/routing/model/need-features.js';
import { rankByFit } from '../../src/routing/model/rank.js';
import type { Weights } from '../../src/routing/model/word-model.js';
import { fitLogistic } from './regression.js';
import type { Sample } from './samples.js';
import { THRESHOLD } from './semantic-bias.js';
import { named, signsOf, trainFit, valuesOf } from './train.js';

/** Added to the bias, as for the other models. Any higher, and everyday requests start to get suggestions. */
const OFFSET = 0.85;

/**
 * For meaning that is too rough to judge a need that words have shown: fitted into those models, word vectors lose more
 * right suggestions than they win. It only joins the ranking, and speaks for the leaders that words would not suggest.
 */
export function trainBesideWords(samples: Sample[], lexical: Weights): Partial<Weights> {
  const fit = trainFit(samples, lexical);
  const examples = samples.flatMap(({ list, labels }) => {
    const [leader] = rankByFit(list, fit);
    const label = leader && labels.get(leader.skill);
    if (!leader || !label?.weight || weigh(LEADER_FEATURES, lexical.leader, leader) > THRESHOLD) return [];
    return { values: [...valuesOf(STANDOUT_FEATURES, leader), 1], ...label };
  });
  const signs = [...signsOf(STANDOUT_FEATURES), 0];
  const fitted = fitLogistic(
    examples,
    signs,
    signs.map(() => 0),
  );
  const names = [...Object.keys(STANDOUT_FEATURES), 'bias'];
  return { fit, standout: named(names, fitted.with(-1, (fitted.at(-1) as number) + OFFSET)) };
}
