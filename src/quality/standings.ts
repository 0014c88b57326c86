import { compareText } from '../base/records.js';
import { round } from './composite.js';
import { scoresOf } from './report.js';
import type { QualityReport } from './types.js';

/** The best first. Equal composites share a rank. */
export function leaderboardOf(reports: readonly QualityReport[]) {
  const sorted = [...reports].sort(
    (a, b) => b.composite - a.composite || b.structural - a.structural || compareText(a.path, b.path),
  );
  let rank = 0;
  return sorted.map(
    ({ name, path, format, composite, grade, structural, coverage, security, weight_source }, index) => {
      if (composite !== sorted[index - 1]?.composite) rank = index + 1;
      return { rank, name, path, format, composite, grade, structural, coverage, security, weight_source };
    },
  );
}

/** How the second report differs from the first. */
export function compareReports(a: QualityReport, b: QualityReport) {
  const side = (report: QualityReport) => {
    const { path, composite, grade, structural, coverage } = report;
    return { path, composite, grade, structural, coverage, dimensions: scoresOf(report) };
  };
  const [first, second] = [side(a), side(b)];
  const names = [...new Set([first, second].flatMap(({ dimensions }) => Object.keys(dimensions)))];
  const deltas = names.map((dimension) => {
    const [from, to] = [first.dimensions[dimension], second.dimensions[dimension]];
    return { dimension, delta: typeof from === 'number' && typeof to === 'number' ? round(to - from) : null };
  });
  const [widest] = deltas.filter(({ delta }) => delta).sort((x, y) => Math.abs(y.delta ?? 0) - Math.abs(x.delta ?? 0));
  const rulesOnlyIn = (one: QualityReport, other: QualityReport): string[] =>
    [...new Set(one.findings.map(({ rule }) => rule))].filter((id) => !other.findings.some(({ rule }) => rule === id));
  return {
    file_a: first,
    file_b: second,
    composite_delta: round(b.composite - a.composite),
    deltas: Object.fromEntries(deltas.map(({ dimension, delta }) => [dimension, delta])),
    biggest_gap: widest ?? null,
    fixed: rulesOnlyIn(a, b),
    introduced: rulesOnlyIn(b, a),
  };
}

/** Who takes whose messages in a folder, the worst pair first. */
export function theftsIn(reports: readonly QualityReport[]): { thief: string; victim: string; messages: string[] }[] {
  return reports
    .flatMap(({ name, stolen }) =>
      [...new Set(stolen.map(({ by }) => by))].map((thief) => ({
        thief,
        victim: name,
        messages: stolen.filter(({ by }) => by === thief).map(({ message }) => message),
      })),
    )
    .sort((a, b) => b.messages.length - a.messages.length);
}
