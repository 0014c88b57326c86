import { basename, dirname, resolve } from 'node:path';
import { compareText } from '../../base/records.js';
import type { Router } from '../../routing/types.js';
import type { Skill } from '../../skills/types.js';
import type { Turn } from './transcripts.js';
import type { Miss, SkillStats, Stats } from './types.js';

/** Sets what we would suggest beside what was invoked, one conversation at a time. */
export class Tally {
  private readonly totals = { conversations: 0, prompts: 0, hinted: 0 };
  private readonly rows = new Map<string, SkillStats>();
  private readonly misses: Miss[] = [];
  private readonly listed = new Set<Router>();

  add(transcript: string, turns: Turn[], routerFor: (cwd: string | undefined) => Router): void {
    if (turns.length > 0) this.totals.conversations++;
    const loaded = new Set<SkillStats>();
    const firstPrompts = new Map<SkillStats, string>();
    const miss = (kind: Miss['kind'], { id, path }: SkillStats, message: string) =>
      this.misses.push({ kind, skill: id, path, message, transcript });

    for (const turn of turns) {
      const router = routerFor(turn.cwd);
      if (!this.listed.has(router)) for (const skill of router.skills) this.rowOf(skill);
      this.listed.add(router);

      const { prompt = '' } = turn;
      const suggested = router.suggest(prompt).map(({ id, path }) => this.rowOf({ name: id, path }));
      if (prompt) this.totals.prompts++;
      if (suggested.length > 0) this.totals.hinted++;
      for (const row of suggested) {
        row.suggested++;
        if (!firstPrompts.has(row)) firstPrompts.set(row, prompt);
      }
      for (const row of this.invokedIn(turn, router)) {
        row.invoked++;
        if (suggested.includes(row)) row.both++;
        // After an earlier hint or invocation, a prompt such as "go on" needs none.
        const known = firstPrompts.has(row) || loaded.has(row);
        if (prompt && row.auto_activate && !known) miss('not-suggested', row, prompt);
        loaded.add(row);
      }
    }
    for (const [row, prompt] of firstPrompts) if (!loaded.has(row)) miss('not-invoked', row, prompt);
  }

  result(): Omit<Stats, 'diagnostics'> {
    const uses = (row: SkillStats) => row.suggested + row.invoked;
    const skills = [...this.rows.values()].sort((a, b) => uses(b) - uses(a) || compareText(a.id, b.id));
    const fired = new Set(skills.filter(uses).map(({ id }) => id));
    const idle = skills.filter((row) => row.auto_activate && !fired.has(row.id)).map(({ id }) => id);
    return { ...this.totals, skills, neverFired: [...new Set(idle)], misses: this.misses };
  }

  /** Each skill counts once a turn, since hosts repeat rows and a model may read a file in parts. */
  private invokedIn({ invocations, cwd = '' }: Turn, { skills }: Router): Set<SkillStats> {
    const rows = invocations.flatMap(({ skill: wanted, by }) => {
      const folder = basename(wanted) === 'SKILL.md' ? dirname(resolve(cwd, wanted)) : undefined;
      const name = folder ? basename(folder) : wanted;
      const skill =
        skills.find(({ id, path }) => (folder ? path === folder : id === name)) ??
        skills.find((each) => each.name === name || basename(each.path ?? '') === name);
      // A typed name that is no skill's is one of the host's own commands, and a file may be read for any reason.
      if (!skill && (by === 'user' || folder)) return [];
      return this.rowOf(skill ?? { name, auto_activate: false });
    });
    return new Set(rows);
  }

  private rowOf({ name, id = name, path = '', auto_activate = true }: Omit<Skill, 'description'>): SkillStats {
    const key = `${id}\n${path}`;
    const row = this.rows.get(key) ?? { id, path, auto_activate, suggested: 0, invoked: 0, both: 0 };
    this.rows.set(key, row);
    return row;
  }
}
