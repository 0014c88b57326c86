import type { Output } from '../server.js';
import { useSession } from '../session.js';
import { Badge, count, opening, Status, usePages } from '../widgets.js';

export type CaseRow = Output<'cases'>['rows'][number];

/** What an edit broke comes first, then what it mended, then what still fails. */
export function byUrgency(rows: readonly CaseRow[]): CaseRow[] {
  const urgency = ({ change, pass }: CaseRow): number => (change ? 2 : 0) + (pass ? 0 : 1);
  return [...rows].sort((a, b) => urgency(b) - urgency(a));
}

export function Tally({ rows }: { rows: readonly CaseRow[] }) {
  if (rows.length === 0) return null;
  const mended = rows.filter(({ change }) => change === 'mended').length;
  const broken = rows.filter(({ change }) => change === 'broken').length;
  return (
    <span class="tally">
      <Badge tone={mended > 0 ? 'good' : 'plain'}>mends {mended}</Badge>
      <Badge tone={broken > 0 ? 'bad' : 'plain'}>breaks {broken}</Badge>
    </span>
  );
}

export function passing(rows: readonly CaseRow[]): string {
  return `${rows.filter(({ pass }) => pass).length.toLocaleString('en')} of ${count(rows.length, 'case')} pass`;
}

export function CaseList({ rows, pageSize }: { rows: readonly CaseRow[]; pageSize: number }) {
  const { overview, tryMessage, pinned } = useSession();
  const [shown, more] = usePages(rows, pageSize);
  const open = ({ message, expect, reject, change }: CaseRow): void => {
    const subject = [...expect, ...reject].find((name) => overview.skills.includes(name));
    tryMessage(message, change ? pinned : subject);
  };
  return (
    <>
      <ul class="cases">
        {shown.map((row) => (
          <li key={`${row.file} ${row.id}`}>
            <button type="button" title={`${row.file}: ${row.id}`} onClick={() => open(row)}>
              <Badge tone={row.change ? (row.pass ? 'good' : 'bad') : row.pass ? 'plain' : 'warn'}>
                {row.change ?? (row.pass ? 'passes' : 'fails')}
              </Badge>
              <span class="text clip">{opening(row.message)}</span>
              <span class="outcome dim clip">{outcomeOf(row)}</span>
            </button>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

function outcomeOf({ problems, skills, reject }: CaseRow): string {
  if (problems.length > 0) return problems.join('; ');
  const got = skills.length > 0 ? `gets ${skills.join(', ')}` : 'gets no skill';
  return skills.length > 0 && reject.length > 0 ? `${got}, not ${reject.join(' or ')}` : got;
}

/** The cases that need a look, for beside the editor. */
export function CaseSummary() {
  const { cases, drafts } = useSession();
  const rows = cases.data?.rows ?? [];
  return (
    <section class="card" aria-label="Saved cases" aria-busy={cases.busy}>
      <header>
        <h2>{rows.length > 0 ? passing(rows) : 'Saved cases'}</h2>
        {Object.keys(drafts).length > 0 && <Tally rows={rows} />}
      </header>
      <Status query={cases} doing="Checking the cases" />
      {cases.data && rows.length === 0 && (
        <p class="padded dim">Save a few messages as cases, and each edit shows here which it mends or breaks.</p>
      )}
      <CaseList rows={byUrgency(rows.filter(({ change, pass }) => change || !pass))} pageSize={4} />
    </section>
  );
}
