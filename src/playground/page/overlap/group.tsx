import type { Rivalry } from '../../../routing/eval/overlap.js';
import { count } from '../widgets.js';

const ROW = 28;
const WIDTH = 72;
const DOT = WIDTH - 6;

interface Props {
  skills: string[];
  bySkill: Map<string, Rivalry[]>;
  selected: string | undefined;
  onSelect(skill: string): void;
}

/** An arc diagram: a skill a row, so that every name stays legible, and an arc for each rivalry within the group. */
export function Group({ skills, bySkill, selected, onSelect }: Props) {
  const rivalriesOf = (skill: string): Rivalry[] => bySkill.get(skill) ?? [];
  const within = [...new Set(skills.flatMap(rivalriesOf))].filter((each) =>
    each.skills.every((name) => skills.includes(name)),
  );
  const middle = (skill: string): number => (skills.indexOf(skill) + 0.5) * ROW;
  const focus = selected !== undefined && skills.includes(selected) ? selected : undefined;
  return (
    <div class="card group">
      <svg width={WIDTH} height={skills.length * ROW} aria-hidden="true">
        {within.reverse().map(({ skills: [a, b], contests }) => {
          const rise = Math.abs(middle(a) - middle(b)) / 2;
          const reach = Math.min(DOT - 4, 6 + rise * 0.55);
          const tone = contests.some(({ taken }) => taken) ? 'taken' : 'close';
          return (
            <path
              key={`${a} ${b}`}
              class={focus && focus !== a && focus !== b ? `${tone} faint` : tone}
              stroke-width={Math.min(6, 0.4 + 1.1 * Math.sqrt(contests.length))}
              d={`M${DOT} ${middle(a)}A${reach} ${rise} 0 0 ${middle(a) < middle(b) ? 0 : 1} ${DOT} ${middle(b)}`}
            >
              <title>{`${a} and ${b}: ${count(contests.length, 'message')}`}</title>
            </path>
          );
        })}
        {skills.map((skill) => (
          <circle key={skill} class={skill === selected ? 'selected' : undefined} cx={DOT} cy={middle(skill)} r={4} />
        ))}
      </svg>
      <ul>
        {skills.map((skill) => {
          const elsewhere = rivalriesOf(skill).filter((each) => !within.includes(each)).length;
          return (
            <li key={skill}>
              <button
                type="button"
                style={{ height: `${ROW}px` }}
                title={skill}
                aria-pressed={skill === selected}
                onClick={() => onSelect(skill)}
              >
                <span class="clip">{skill}</span>
                {elsewhere > 0 && (
                  <small class="dim" title={`${count(elsewhere, 'rival')} in other groups`}>
                    +{elsewhere}
                  </small>
                )}
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
