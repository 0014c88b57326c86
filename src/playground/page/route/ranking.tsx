import type { Output } from '../server.js';
import { useSession } from '../session.js';
import { Badge, count, Empty, Meter } from '../widgets.js';

type Row = Output<'rank'>['rows'][number];

export function Ranking({ rows, selected }: { rows: Row[]; selected: string | undefined }) {
  const { overview } = useSession();
  const classic = overview.profile === 'classic';
  // Points have no upper end, so their bars share the scale of the longest.
  const scale = classic ? 1.1 * Math.max(1, ...rows.flatMap(({ score, threshold }) => [score, threshold])) : 1;
  const suggested = rows.filter((row) => row.suggested).length;
  return (
    <>
      <header>
        <h2 aria-live="polite">{suggested > 0 ? `${count(suggested, 'skill')} suggested` : 'No skill suggested'}</h2>
        <span class="legend dim">
          {classic ? 'score' : 'confidence'} against <span class="tick" /> threshold
        </span>
      </header>
      {rows.length === 0 && (
        <Empty title="No skill shares a telling word with this message">
          To make one match, find it under Tune and add a phrase of the message as a keyword.
        </Empty>
      )}
      <ol class="ranking">
        {rows.map((row) => (
          <RankedSkill key={row.name} row={row} selected={row.name === selected} classic={classic} scale={scale} />
        ))}
      </ol>
    </>
  );
}

function RankedSkill({
  row,
  selected,
  classic,
  scale,
}: {
  row: Row;
  selected: boolean;
  classic: boolean;
  scale: number;
}) {
  const { setPinned, drafts } = useSession();
  const { name, confidence, score, threshold, suggested, reason, matches } = row;
  // A reason ends with its cure, which is worth its space only for the skill being tuned.
  const [, verdict = reason, cure] = /^(.+\.) ([A-Z].+)$/s.exec(reason) ?? [];
  const scored = matches.filter(({ points }) => points > 0);
  return (
    <li class={selected ? 'selected' : undefined}>
      <div class="standing">
        <span class="title">
          <button type="button" class="name clip" aria-pressed={selected} onClick={() => setPinned(name)}>
            {name}
          </button>
          {suggested && <Badge tone="good">suggested</Badge>}
          {Object.hasOwn(drafts, name) && <Badge tone="warn">edited</Badge>}
        </span>
        <Meter
          share={(classic ? score : confidence) / scale}
          mark={threshold / scale}
          tone={suggested ? 'good' : 'plain'}
        />
        <span class="figure">{classic ? score : confidence.toFixed(2)}</span>
      </div>
      <p class="reason dim">
        {verdict} {selected && cure}
      </p>
      <Evidence matches={classic ? scored : matches.filter(({ points }) => points === 0)} />
      {selected && !classic && scored.length > 0 && (
        <details class="points dim">
          <summary>{score} points</summary>
          <Evidence matches={scored} />
        </details>
      )}
    </li>
  );
}

function Evidence({ matches }: { matches: Row['matches'] }) {
  if (matches.length === 0) return null;
  return (
    <dl class="evidence">
      {[...new Set(matches.map(({ type }) => type))].map((kind) => (
        <div key={kind}>
          <dt>{kind.replace('_', ' ')}</dt>
          {matches
            .filter(({ type }) => type === kind)
            .map(({ term, points, bearing }) => (
              <dd key={term} class={bearing}>
                {term}
                {points > 0 && <b> +{points}</b>}
              </dd>
            ))}
        </div>
      ))}
    </dl>
  );
}
