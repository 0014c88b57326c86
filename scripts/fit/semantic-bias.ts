import type { Collection } from '../../bench/routing/data.js';
import { DEFAULTS } from '../../src/catalog/types.js';
import type { Linear } from '../../src/routing/model/feature.js';
import { type Shortlist, shortlistOf } from '../../src/routing/model/shortlist.js';
import { logitsOf, type Weights } from '../../src/routing/model/word-model.js';
import type { Sense } from '../../src/routing/semantic/meaning.js';
import type { Store } from '../../src/routing/store/store.js';
import { readMessage } from '../../src/text/message.js';
import { keyOf } from './variants.js';

/** A chance to make a wrong suggestion. */
export interface Trap {
  collection: string;
  message: string;
  kind: (typeof KINDS)[number];
  /** Each collection counts the same. */
  weight: number;
  /** The log odds of the likeliest wrong suggestion. */
  logit(byWords: Weights, withMeaning?: Weights): number;
}

const KINDS = ['rejected', 'silent', 'elsewhere'] as const;
export const THRESHOLD = Math.log(DEFAULTS.confidence_threshold / (1 - DEFAULTS.confidence_threshold));

export function trapsOf({ name, catalog, cases, silent, elsewhere }: Collection, store: Store, sense: Sense): Trap[] {
  const messages: Record<Trap['kind'], { message: string; reject?: string[] }[]> = {
    rejected: cases.filter(({ reject }) => reject.length > 0),
    silent: silent.map((message) => ({ message })),
    elsewhere: elsewhere.map((message) => ({ message })),
  };
  return KINDS.flatMap((kind) =>
    messages[kind].map(({ message, reject }): Trap => {
      const read = readMessage(message);
      const [lexical, semantic] = [shortlistOf(read, store, () => undefined), shortlistOf(read, store, sense)];
      const wrong = ([number]: [number, number]): boolean => {
        const skill = catalog.skills[number];
        return !!skill && !skill.manual && (reject?.includes(keyOf(skill)) ?? true);
      };
      const top = (list: Shortlist, byWords: Weights): number =>
        Math.max(...[...logitsOf(list, read.clauses, byWords)].filter(wrong).map(([, logit]) => logit));
      return {
        collection: name,
        message,
        kind,
        weight: 1 / messages[kind].length,
        logit(byWords, withMeaning) {
          if (!withMeaning) return top(lexical, byWords);
          // Where meaning cannot be measured, these weights are not used and change nothing.
          return semantic.meaning
            ? top({ ...semantic, meaning: { ...semantic.meaning, weights: withMeaning } }, byWords)
            : Number.NaN;
        },
      };
    }),
  );
}

/** Shifts the biases as far up as they go while no kind of wrong suggestion is commoner than by words alone. */
export function asCautiousAs(lexical: Weights, weights: Weights, traps: Trap[]): Weights {
  const shifts = KINDS.map((kind) => {
    const judged = traps
      .filter((trap) => trap.kind === kind)
      .map((trap) => ({ trap, logit: trap.logit(lexical, weights) }))
      .filter(({ logit }) => !Number.isNaN(logit));
    let allowed = judged.reduce((sum, { trap }) => sum + (trap.logit(lexical) > THRESHOLD ? trap.weight : 0), 0);
    for (const { trap, logit } of judged.sort((a, b) => b.logit - a.logit || 0)) {
      allowed -= trap.weight;
      if (allowed < 0) return THRESHOLD - logit;
    }
    return Infinity;
  });
  const shifted = (model: Linear) => ({
    ...model,
    bias: Math.floor(100 * ((model.bias ?? 0) + Math.min(...shifts))) / 100,
  });
  return { fit: weights.fit, leader: shifted(weights.leader), runnerUp: shifted(weights.runnerUp) };
}
