import { weigh } from '../../src/routing/model/feature.js';
import { LEADER_FEATURES, STANDOUT_FEATURES } from '../../src/routing/model/need-features.js';
import { rankByFit } from '../../src/routing/model/rank.js';
import type { Weights } from '../../src/routing/model/word-model.js';
import { fitLogistic } from './regression.js';
import type { Sample } from './samples.js';
import { THRESHOLD } from './semantic-bias.js';
import { named, signsOf, train, valuesOf } from './train.js';

/** Added to the bias, as for the other models. It decides how the wrong suggestions that are allowed are shared out. */
const OFFSET = 1.7;

/** The three usual models, and then the standout model on the leaders that those would not suggest. */
export function trainWithMeaning(samples: Sample[], near: Weights): Weights {
  const weights = train(samples, near);
  const examples = samples.flatMap(({ list, labels }) => {
    const [leader] = rankByFit(list, weights.fit);
    const label = leader && labels.get(leader.skill);
    if (!leader || !label?.weight || weigh(LEADER_FEATURES, weights.leader, leader) > THRESHOLD) return [];
    return { values: [...valuesOf(STANDOUT_FEATURES, leader), 1], ...label };
  });
  const signs = [...signsOf(STANDOUT_FEATURES), 0];
  const fitted = fitLogistic(
    examples,
    signs,
    signs.map(() => 0),
  );
  const names = [...Object.keys(STANDOUT_FEATURES), 'bias'];
  return { ...weights, standout: named(names, fitted.with(-1, (fitted.at(-1) as number) + OFFSET)) };
}
