import type { Summary } from '../types.js';
import { html, type Markup, signed } from './html.js';

const [WIDTH, LEFT, RIGHT, ROW, TOP] = [860, 250, 790, 26, 30];
const LABEL_LENGTH = 32;

/** A row for each case, with a dot for each trial and one for their mean; below them, the interval. */
export function differencePlot({ cases, delta }: Summary): Markup {
  const values = [delta.low, delta.high, ...cases.flatMap(({ trials }) => trials)];
  const reach = Math.ceil(values.reduce((most, value) => Math.max(most, Math.abs(value)), 1));
  const x = (value: number): string => (LEFT + ((value + reach) / (2 * reach)) * (RIGHT - LEFT)).toFixed(1);
  const y = (row: number): number => TOP + (row + 0.5) * ROW;
  const step = reach > 2 ? 1 : 0.5;
  const ticks = Array.from({ length: (2 * reach) / step + 1 }, (_, index) => index * step - reach);
  const last = y(cases.length + 0.4);
  const height = last + ROW;

  const rows = cases
    .map((entry, index) => ({ ...entry, anchor: `#case-${index + 1}` }))
    .sort((a, b) => b.delta - a.delta)
    .map(({ case_id, delta: mean, trials, anchor }, row) => {
      const characters = [...case_id];
      const label = characters.length > LABEL_LENGTH ? `${characters.slice(0, LABEL_LENGTH - 1).join('')}…` : case_id;
      return html`<a href="${anchor}" class="${direction(mean)}"><title>${case_id}: ${signed(mean)}</title>
<text x="${LEFT - 14}" y="${y(row)}" text-anchor="end">${label}</text>
<line class="stem" x1="${x(0)}" x2="${x(mean)}" y1="${y(row)}" y2="${y(row)}"/>
${trials.map((value) => html`<circle class="trial" cx="${x(value)}" cy="${y(row)}" r="3.5"/>`)}
<circle class="mean" cx="${x(mean)}" cy="${y(row)}" r="6"/>
<text x="${WIDTH - 4}" y="${y(row)}" text-anchor="end">${signed(mean)}</text></a>`;
    });
  const grid = ticks.map(
    (
      tick,
    ) => html`<line class="${tick === 0 ? 'zero' : 'grid'}" x1="${x(tick)}" x2="${x(tick)}" y1="${TOP}" y2="${height}"/>
<text class="tick" x="${x(tick)}" y="${TOP - 14}" text-anchor="middle">${tick > 0 ? '+' : ''}${tick}</text>`,
  );
  return html`<svg viewBox="0 0 ${WIDTH} ${height}" role="group" aria-label="Candidate minus baseline, by case">
${grid}${rows}
<g class="overall"><text x="${LEFT - 14}" y="${last}" text-anchor="end">Mean, 95% interval</text>
<line class="stem" x1="${x(delta.low)}" x2="${x(delta.high)}" y1="${last}" y2="${last}"/>
<circle class="mean" cx="${x(delta.mean)}" cy="${last}" r="6"/>
<text x="${WIDTH - 4}" y="${last}" text-anchor="end">${signed(delta.mean)}</text></g>
</svg>`;
}

export function direction(difference: number): 'gain' | 'loss' | 'level' {
  return Math.abs(difference) < 0.005 ? 'level' : difference > 0 ? 'gain' : 'loss';
}
