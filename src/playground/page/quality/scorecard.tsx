import type { Dimension, Grade, QualityReport } from '../../../quality/types.js';
import { Badge, Meter, Notice, type Tone } from '../widgets.js';

export function toneOf(grade: Grade): Tone {
  return 'SAB'.includes(grade) ? 'good' : 'CD'.includes(grade) ? 'warn' : 'bad';
}

export function Scorecard({ report }: { report: QualityReport }) {
  const { structural, composite, grade, coverage, security, token_budget: budget, weights, warnings } = report;
  const dimensions = Object.entries(report.dimensions).filter(
    ([name, { score }]) => score !== null || weights[name as Dimension],
  );
  return (
    <>
      <div class="scorecard">
        <div class="headline">
          <p class="big">{structural.toFixed(1)}</p>
          <p class="dim">structural score</p>
          <dl>
            <dt>Score</dt>
            <dd>
              {composite.toFixed(1)} <Badge tone={toneOf(grade)}>{grade}</Badge>
            </dd>
            <dt>Coverage</dt>
            <dd>{Math.round(coverage * 100)}%</dd>
            <dt>Tokens</dt>
            <dd class={budget.within_budget ? undefined : 'failure'}>
              {budget.tokens} of {budget.budget}
            </dd>
            <dt>Security</dt>
            <dd>
              <Badge tone={security.status === 'flag' ? 'bad' : 'good'}>{security.status}</Badge>
            </dd>
          </dl>
        </div>
        <ul class="dimensions" aria-label="Dimensions">
          {dimensions.map(([name, { score, grade }]) => (
            <li key={name} title={`Weight ${(weights[name as Dimension] ?? 0).toFixed(2)}`}>
              <span>{name.replace('_', ' ')}</span>
              {score === null || grade === null ? (
                <span class="dim">not measured</span>
              ) : (
                <>
                  <Meter share={score / 100} tone={toneOf(grade)} />
                  <span class="figure">{score.toFixed(1)}</span>
                </>
              )}
            </li>
          ))}
        </ul>
      </div>
      {warnings.map((warning) => (
        <Notice key={warning} tone="plain">
          {warning}
        </Notice>
      ))}
    </>
  );
}
