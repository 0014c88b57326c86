import type { Rivalry } from '../../../routing/eval/overlap.js';
import { useSession } from '../session.js';
import { Badge, count, opening, usePages } from '../widgets.js';

interface Props {
  skill: string;
  onSelect(skill: string): void;
}

/** One skill's rivals, and the messages that they contest. */
export function Rivals({ skill, first, rivalries, onSelect }: Props & { first?: string; rivalries: Rivalry[] }) {
  const leads = ({ skills }: Rivalry): number => Number(skills.some((name) => name === first));
  const [shown, more] = usePages(
    [...rivalries].sort((a, b) => leads(b) - leads(a)),
    8,
  );
  return (
    <section class="card rivals" aria-label="Rivals">
      <header>
        <h2 class="clip">{skill}</h2>
        <span class="dim">{count(rivalries.length, 'rival')}</span>
      </header>
      {shown.map((rivalry) => (
        <Contests key={rivalry.skills.join(' ')} skill={skill} rivalry={rivalry} onSelect={onSelect} />
      ))}
      {more}
    </section>
  );
}

function Contests({ skill, rivalry: { skills, contests }, onSelect }: Props & { rivalry: Rivalry }) {
  const { tryMessage } = useSession();
  const [shown, more] = usePages(contests, 3);
  const other = skills[0] === skill ? skills[1] : skills[0];
  return (
    <>
      <h3>
        <button type="button" class="link clip" onClick={() => onSelect(other)}>
          {other}
        </button>
        <span class="dim">{count(contests.length, 'message')}</span>
      </h3>
      <ul class="cases">
        {shown.map(({ message, owner, rival, confidence, taken }) => (
          <li key={`${owner} ${message}`}>
            <button type="button" onClick={() => tryMessage(message, owner)}>
              <Badge tone={taken ? 'bad' : 'warn'}>{taken ? 'taken' : 'close'}</Badge>
              <span class="text clip">{opening(message)}</span>
              <span class="outcome dim clip">
                {confidence.toFixed(2)} for {rival}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
