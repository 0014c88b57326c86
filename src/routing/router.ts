import type { Diagnostic } from '../base/diagnostic.js';
import { compareText } from '../base/records.js';
import { LIST_KEYS } from '../catalog/types.js';
import type { Skill } from '../skills/types.js';
import { checkMessage, checkSuggestOptions, type Settings } from './options.js';
import { classicRanking } from './profiles/classic.js';
import { defaultRanking } from './profiles/default.js';
import type { Assessment, Ranking } from './profiles/profile.js';
import { reasonFor } from './reasons.js';
import type { Store, StoredSkill } from './store/store.js';
import type { Explanation, Router, Suggestion, SuggestOptions } from './types.js';

const PROFILES = { default: defaultRanking, classic: classicRanking };

interface Ranked extends Assessment {
  number: number;
  skill: StoredSkill;
  threshold: number;
}

/** Routes over a compiled store. `reload` gives the store as the files now stand. */
export class StoreRouter implements Router {
  private listed: Skill[] | undefined;

  constructor(
    private store: Store,
    private readonly settings: Settings,
    private readonly reload: () => Store = () => store,
  ) {}

  get skills(): readonly Skill[] {
    this.listed ??= this.numbers().map((number) => publicSkill(this.store.skill(number)));
    return this.listed;
  }

  get diagnostics(): readonly Diagnostic[] {
    return this.store.diagnostics();
  }

  refresh(): void {
    this.store = this.reload();
    this.listed = undefined;
  }

  suggest(message: string, options: SuggestOptions = {}): Suggestion[] {
    checkSuggestOptions(options);
    const { only, exclude, limit = this.settings.limit } = options;
    const ranking = this.ranking(message);
    const among = (names: readonly string[], { name, id }: StoredSkill): boolean =>
      names.includes(name) || names.includes(id);
    return this.rank(ranking, ranking.candidates(this.settings.threshold ?? this.store.summary.lowestThreshold))
      .filter(
        (ranked) =>
          passes(ranked) && (!only || among(only, ranked.skill)) && !(exclude && among(exclude, ranked.skill)),
      )
      .slice(0, limit)
      .map((ranked) => suggestionOf(ranked, ranking));
  }

  async suggestAsync(message: string, options?: SuggestOptions): Promise<Suggestion[]> {
    const { store, settings } = this;
    if (!store.meaning || settings.profile === 'classic') return this.suggest(message, options);
    const { liveSense } = await import('./semantic/live.js');
    const sense = await liveSense(checkMessage(message), store.meaning.about);
    return new StoreRouter(store, { ...settings, sense }).suggest(message, options);
  }

  explain(message: string): Explanation[] {
    const ranking = this.ranking(message);
    return this.explained(ranking, this.numbers(), () => true);
  }

  /**
   * What `explain` says about the suggested skills, the `most` closest that have any evidence, and the skill numbered
   * `also`. Gathering every skill's evidence is too slow to follow typing.
   */
  explainClosest(message: string, { most, also }: { most: number; also?: number }): Explanation[] {
    const ranking = this.ranking(message);
    const numbers = new Set([...ranking.candidates(0), ...(also === undefined ? [] : [also])]);
    return this.explained(
      ranking,
      numbers,
      ({ number, measure }, place) => number === also || (place < most && measure > 0),
    );
  }

  private explained(
    ranking: Ranking,
    numbers: Iterable<number>,
    wanted: (ranked: Ranked, place: number) => boolean,
  ): Explanation[] {
    const all = this.rank(ranking, numbers);
    const chosen = new Set(all.filter(passes).slice(0, this.settings.limit));
    const [leader] = chosen;
    return all
      .filter((ranked, place) => chosen.has(ranked) || wanted(ranked, place))
      .map((ranked) => {
        const suggestion = suggestionOf(ranked, ranking);
        const suggested = chosen.has(ranked);
        const { measureName } = ranking;
        const reason = reasonFor({
          ...ranked,
          matches: suggestion.matches,
          measureName,
          suggested,
          leader: leader?.skill.name,
        });
        return { ...suggestion, suggested, reason, threshold: ranked.threshold };
      });
  }

  private ranking(message: string): Ranking {
    const { profile, weights, sense } = this.settings;
    return PROFILES[profile](checkMessage(message), this.store, weights, sense);
  }

  private numbers(): number[] {
    return Array.from({ length: this.store.summary.skills }, (_, number) => number);
  }

  private rank(ranking: Ranking, numbers: Iterable<number>): Ranked[] {
    return [...numbers]
      .map((number): Ranked => {
        const skill = this.store.skill(number);
        return { number, skill, threshold: this.settings.threshold ?? skill.threshold, ...ranking.assess(number) };
      })
      .sort((a, b) => b.measure - a.measure || compareText(a.skill.name, b.skill.name) || a.number - b.number);
  }
}

function passes({ skill, measure, threshold, veto }: Ranked): boolean {
  return measure > threshold && !veto && !skill.manual;
}

function suggestionOf({ number, skill, confidence }: Ranked, ranking: Ranking): Suggestion {
  const { name, id, path, description, source, enforcement } = skill;
  const { score, matches } = ranking.points(number);
  return {
    skill: name,
    id,
    path,
    description,
    source,
    enforcement,
    score,
    confidence,
    matches: [...matches, ...ranking.evidence(number)],
  };
}

function publicSkill({
  name,
  id,
  path,
  source,
  description,
  whenToUse,
  priority,
  enforcement,
  threshold,
  manual,
  lists,
}: StoredSkill): Skill {
  return {
    ...{ name, id, path, source, description, priority, enforcement },
    ...(whenToUse ? { when_to_use: whenToUse } : {}),
    ...Object.fromEntries(LIST_KEYS.map((key) => [key, lists[key].map(({ text }) => text)])),
    auto_activate: !manual,
    confidence_threshold: threshold,
  };
}
