import { useMemo, useState } from 'preact/hooks';
import type { Finding, QualityReport } from '../../../quality/types.js';
import { Badge, count, type Tone } from '../widgets.js';

const CONTEXT = 2;
/** One click opens at most this many lines, so that a huge file cannot stall the page. */
const UNFOLD = 300;
const TONES: Record<Finding['severity'], Tone> = { error: 'bad', warning: 'warn', info: 'plain' };

/** The text, with each finding under its line and the stretches between them folded away. */
export function Findings({ report: { findings }, text }: { report: QualityReport; text: string }) {
  const [unfolded, setUnfolded] = useState<number[]>([]);
  const listing = useMemo(() => {
    const lines = text.split(/\r\n?|\n/);
    const byLine = new Map<number, Finding[]>();
    for (const finding of findings.filter(({ file }) => !file)) {
      const line = Math.max(1, Math.min(finding.line, lines.length));
      byLine.set(line, [...(byLine.get(line) ?? []), finding]);
    }
    const open = new Uint8Array(lines.length + 1);
    for (const line of byLine.keys()) open.fill(1, Math.max(1, line - CONTEXT), line + CONTEXT + 1);
    for (const line of unfolded) open.fill(1, line, line + UNFOLD);

    return lines.map((content, at) => {
      const line = at + 1;
      if (open[line]) return <Line key={line} line={line} content={content} findings={byLine.get(line)} />;
      if (line > 1 && !open[line - 1]) return null;
      const next = open.indexOf(1, line);
      return (
        <button key={line} type="button" class="fold" onClick={() => setUnfolded([...unfolded, line])}>
          Show {count((next < 0 ? lines.length + 1 : next) - line, 'line')} without findings
        </button>
      );
    });
  }, [findings, text, unfolded]);

  return (
    <section class="card findings" aria-label="Findings">
      <header>
        <h2>{findings.length > 0 ? count(findings.length, 'finding') : 'No findings'}</h2>
        {findings.length > 0 && <span class="dim">with the points that each fix would win</span>}
      </header>
      {listing}
      {findings
        .filter(({ file }) => file)
        .map((finding) => (
          <Note key={`${finding.rule} ${finding.line} ${finding.message}`} finding={finding} />
        ))}
    </section>
  );
}

function Line({ line, content, findings }: { line: number; content: string; findings: Finding[] | undefined }) {
  return (
    <div data-line={line}>
      <div class={findings ? 'line flagged' : 'line'}>
        <span class="number">{line}</span>
        <code>{content}</code>
      </div>
      {findings?.map((finding) => (
        <Note key={`${finding.rule} ${finding.message}`} finding={finding} />
      ))}
    </div>
  );
}

function Note({ finding: { message, cure, rule, points, severity, file, line } }: { finding: Finding }) {
  return (
    <div class={`note ${TONES[severity]}`}>
      <Badge tone={TONES[severity]}>{points >= 0.05 ? `+${points.toFixed(1)}` : severity}</Badge>
      <p>
        {file && `${file.split(/[\\/]/).at(-1)}:${line}: `}
        {message} <code class="dim">{rule}</code>
        <span class="cure dim">{cure}</span>
      </p>
    </div>
  );
}
