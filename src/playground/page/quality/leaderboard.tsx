import { useState } from 'preact/hooks';
import { useQuery } from '../server.js';
import { useSession } from '../session.js';
import { Badge, Filter, includesText, Problems, Status, usePages } from '../widgets.js';
import { toneOf } from './scorecard.js';

export function Leaderboard({ selected, onOpen }: { selected: string | undefined; onOpen(path: string): void }) {
  const { overview, tab } = useSession();
  const query = useQuery('leaderboard', {}, { revision: overview.revision, paused: tab !== 'quality' });
  const [filter, setFilter] = useState('');
  const { rows = [], problems = [] } = query.data ?? {};
  const found = rows.filter(({ name, shown }) => includesText(`${name} ${shown}`, filter));
  const [page, more] = usePages(found, 50);
  return (
    <section class="card leaderboard" aria-label="Leaderboard" aria-busy={query.busy}>
      <header>
        <h2>Leaderboard</h2>
        <Filter label="Filter by name" value={filter} onInput={setFilter} />
      </header>
      <Status query={query} doing="Scoring" />
      <Problems title="Some files could not be scored" lines={problems} />
      {query.data && found.length === 0 && <p class="padded dim">No file to rank.</p>}
      {rows.some(({ coverage }) => coverage < 1) && (
        <p class="caveat dim">A skill with no eval suite is only partly measured, which caps its score and grade.</p>
      )}
      <table hidden={found.length === 0}>
        <thead>
          <tr>
            <th>#</th>
            <th>File</th>
            <th title="The score over the dimensions that need no eval suite">Structural</th>
            <th>Score</th>
          </tr>
        </thead>
        <tbody>
          {page.map(({ rank, name, path, shown, format, structural, composite, grade, security }) => (
            <tr key={path} class={path === selected ? 'selected' : undefined}>
              <td class="dim">{rank}</td>
              <td>
                <span class="title">
                  <button
                    type="button"
                    class="name clip"
                    title={shown}
                    aria-pressed={path === selected}
                    onClick={() => onOpen(path)}
                  >
                    {format === 'skill.md' ? name : shown}
                  </button>
                  {security.status === 'flag' && <Badge tone="bad">security</Badge>}
                </span>
              </td>
              <td>{structural.toFixed(1)}</td>
              <td>
                {composite.toFixed(1)} <Badge tone={toneOf(grade)}>{grade}</Badge>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </section>
  );
}
