import type { Collection } from '../../bench/routing/data.js';
import { type Shortlist, shortlistOf } from '../../src/routing/model/shortlist.js';
import type { Sense } from '../../src/routing/semantic/meaning.js';
import { storeOf } from '../../src/routing/store/build.js';
import type { Store } from '../../src/routing/store/store.js';
import { readMessage } from '../../src/text/message.js';
import { keyOf, type Variant } from './variants.js';

/** A message against one variant of a collection. */
export interface Sample {
  collection: string;
  variant: Variant['kind'];
  message: string;
  list: Shortlist;
  /** What the labels say about each skill on the shortlist, and how much that counts. */
  labels: Map<number, { positive: boolean; weight: number }>;
}

/**
 * What each kind of label counts for in one collection, however many cases it has. A skill that a case does not list
 * is unlabelled and often fair, so it counts for less as a mistake.
 */
const WEIGHT = {
  expected: { public: 1, everyday: 1.6 },
  unlisted: 0.3,
  rejected: 0.6,
  silent: 3,
  elsewhere: 1.8,
  none: { public: 0.15, everyday: 0.8 },
};
/** The everyday collections are small, and the only ones with short, casual messages. */
const GROUP = { public: 1, everyday: 1.3 };
const DERIVED_VARIANT = 0.3;
/** A kind of label with fewer cases than this counts for proportionally less. */
const FULL_COUNT = 80;

const lexicalStore = ({ collection, skills }: Variant): Store => storeOf({ ...collection.catalog, skills });

export function samplesOf(variants: Variant[], storeFor = lexicalStore, sense?: Sense): Sample[] {
  return variants.flatMap((variant) => {
    const { collection, kind, skills, labelled, cases, silent, elsewhere } = variant;
    const store = storeFor(variant);
    const siblings = variants.filter((other) => other.collection === collection && other.kind === kind);
    const each = (count: (sibling: Variant) => number): number => {
      const total = siblings.reduce((sum, sibling) => sum + count(sibling), 0);
      return (GROUP[collection.group] * (kind === 'whole' ? 1 : DERIVED_VARIANT)) / Math.max(FULL_COUNT, total);
    };
    const per = {
      expect: each((sibling) => sibling.cases.filter(({ expect }) => expect.length > 0).length),
      reject: each((sibling) => sibling.cases.filter(({ reject }) => reject.length > 0).length),
      none: each((sibling) => sibling.cases.filter(({ none }) => none).length),
      silent: each((sibling) => sibling.silent.length),
      elsewhere: each((sibling) => sibling.elsewhere.length),
    };
    const sample = (
      message: string,
      judge: (key: string) => { positive: boolean; weight: number },
      judgesPadding = false,
    ): Sample => {
      const list = shortlistOf(readMessage(message), store, sense);
      const judged = list.candidates.flatMap(({ skill: number }) => {
        const skill = skills[number];
        return skill && !skill.manual && (judgesPadding || number < labelled)
          ? [[number, judge(keyOf(skill))] as const]
          : [];
      });
      return { collection: collection.name, variant: kind, message, list, labels: new Map(judged) };
    };
    const wrong = (weight: number) => () => ({ positive: false, weight });
    return [
      ...cases.map(({ message, expect, reject, none }) =>
        sample(message, (key) => {
          if (expect.includes(key)) return { positive: true, weight: WEIGHT.expected[collection.group] * per.expect };
          const unlisted =
            expect.length > 0 ? WEIGHT.unlisted * per.expect : none ? WEIGHT.none[collection.group] * per.none : 0;
          return { positive: false, weight: unlisted + (reject.includes(key) ? WEIGHT.rejected * per.reject : 0) };
        }),
      ),
      ...silent.map((message) => sample(message, wrong(WEIGHT.silent * per.silent), true)),
      ...elsewhere.map((message) => sample(message, wrong(WEIGHT.elsewhere * per.elsewhere))),
    ];
  });
}

/** The samples that are left without a collection. Its messages also serve as others' requests from another field. */
export function without<T extends Pick<Sample, 'collection' | 'message'>>(
  { name, cases }: Collection,
  samples: T[],
): T[] {
  const own = new Set(cases.map(({ message }) => message));
  return samples.filter(({ collection, message }) => collection !== name && !own.has(message));
}
