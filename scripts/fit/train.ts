import type { Features, Linear } from '../../src/routing/model/feature.js';
import { FIT_FEATURES } from '../../src/routing/model/fit-features.js';
import { LEADER_FEATURES, type NeedSubject, RUNNER_UP_FEATURES } from '../../src/routing/model/need-features.js';
import { rankByFit } from '../../src/routing/model/rank.js';
import type { Weights } from '../../src/routing/model/word-model.js';
import { type Example, fitLogistic, fitSoftmax } from './regression.js';
import type { Sample } from './samples.js';

/**
 * Added to each model's bias. The training labels count a wrong suggestion far more heavily than it occurs; these put
 * the default threshold of 0.7 where about 1 in 20 messages from another field gets a suggestion.
 */
const OFFSET = { leader: 1.7, runnerUp: 0.25 };
/** Skills further behind than this are never close to being suggested, and would only swamp the fit. */
const LONGEST_LAG = 6;

export const valuesOf = <Subject>(features: Features<Subject>, subject: Subject): number[] =>
  Object.values(features).map(({ value }) => value(subject));
export const signsOf = <Subject>(features: Features<Subject>): number[] =>
  Object.values(features).map(({ sign }) => sign);

/** A feature that gets no weight is left out. */
export function named(names: string[], weights: number[]): Linear {
  const entries = names.map((name, i) => [name, Number((weights[i] as number).toFixed(2))]);
  return Object.fromEntries(entries.filter(([, weight]) => weight !== 0));
}

const startOf = (features: object, near: Linear = {}): number[] => Object.keys(features).map((name) => near[name] ?? 0);

/** The model that orders a shortlist. `near` are weights to start from, which only saves time. */
export function trainFit(samples: Sample[], near?: Weights): Linear {
  const contests = samples.flatMap(({ list, labels, variant }) => {
    const right = [...labels.values()].find(({ positive }) => positive);
    if (!right || variant === 'few') return [];
    const candidates = list.candidates
      .filter(({ skill }) => labels.has(skill))
      .map((candidate) => ({
        values: valuesOf(FIT_FEATURES, { ...candidate, list }),
        positive: labels.get(candidate.skill)?.positive === true,
      }));
    return { candidates, weight: right.weight };
  });
  return named(
    Object.keys(FIT_FEATURES),
    fitSoftmax(contests, signsOf(FIT_FEATURES), startOf(FIT_FEATURES, near?.fit)),
  );
}

export function train(samples: Sample[], near?: Weights): Weights {
  const fit = trainFit(samples, near);
  const leaders: Example[] = [];
  const runnersUp: Example[] = [];
  for (const { list, labels } of samples) {
    for (const [position, subject] of rankByFit(list, fit).entries()) {
      const label = labels.get(subject.skill);
      if (!label?.weight || subject.lag > LONGEST_LAG) continue;
      const [examples, features] = position === 0 ? [leaders, LEADER_FEATURES] : [runnersUp, RUNNER_UP_FEATURES];
      examples.push({ values: [...valuesOf(features, subject), 1], ...label });
    }
  }
  const need = (examples: Example[], features: Features<NeedSubject>, model: keyof typeof OFFSET): Linear => {
    const offset = OFFSET[model];
    const start = [...startOf(features, near?.[model]), (near?.[model].bias ?? offset) - offset];
    const weights = fitLogistic(examples, [...signsOf(features), 0], start);
    return named([...Object.keys(features), 'bias'], weights.with(-1, (weights.at(-1) as number) + offset));
  };
  return {
    fit,
    leader: need(leaders, LEADER_FEATURES, 'leader'),
    runnerUp: need(runnersUp, RUNNER_UP_FEATURES, 'runnerUp'),
  };
}
