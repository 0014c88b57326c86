import { basename } from 'node:path';
import { leaderboardOf, theftsIn } from '../../../quality/standings.js';
import type { Dimension, Finding, Grade, QualityReport } from '../../../quality/types.js';
import { inert } from '../../output.js';
import { clip, colour, count, shortPath } from '../../terminal.js';

function graded(score: number, grade: Grade): string {
  const paint = 'SAB'.includes(grade) ? colour.green : 'CD'.includes(grade) ? colour.yellow : colour.red;
  return paint(`${score.toFixed(1).padStart(5)} ${grade}`);
}

export function renderFindings(findings: readonly Finding[], limit: number): string[] {
  const lines = findings
    .slice(0, limit)
    .flatMap(({ points, line, file, message, rule, cure, dimension }, index, shown) => {
      const gain = points >= 0.05 ? `+${points.toFixed(1)}` : dimension === 'security' ? '!' : '·';
      const place = file ? `${inert(basename(file))}:${line}` : `line ${line}`;
      const head = `  ${gain.padStart(5)}  ${place}: ${inert(message)} ${colour.dim(`[${rule}]`)}`;
      return shown[index + 1]?.rule === rule ? [head] : [head, `         ${colour.cyan(cure)}`];
    });
  return findings.length > limit
    ? [...lines, `         and ${findings.length - limit} more; --all lists them.`]
    : lines;
}

function dimensionLines({ dimensions, weights, security, signals: { runtime } }: QualityReport): string[] {
  const width = Math.max(...Object.keys(dimensions).map((name) => name.length));
  const rows = Object.entries(dimensions).flatMap(([name, { score, grade, precision, recall }]) => {
    const weight = weights[name as Dimension];
    if (score === null || grade === null)
      return weight ? [`  ${name.padEnd(width)}  ${colour.dim('not measured')}`] : [];
    const bar = '█'.repeat(Math.round(score / 10)).padEnd(10, '░');
    const notes = [
      weight ? `weight ${weight.toFixed(2)}` : 'signal',
      ...(name === 'security' ? [security.status === 'flag' ? colour.red('FLAG') : 'pass'] : []),
      ...(precision === undefined ? [] : [`precision ${precision}, recall ${recall}`]),
    ];
    return [`  ${name.padEnd(width)}  ${graded(score, grade)}  ${bar}  ${notes.join(', ')}`];
  });
  if (!runtime) return rows;
  const outcome =
    runtime.score === null
      ? `skipped: ${runtime.reason}`
      : `${runtime.score}% of assertions passed with ${runtime.model}`;
  const failures = runtime.cases.flatMap(({ line, failed, error }) =>
    (error ? [error] : failed).map((text) => `    case on line ${line}: ${clip(text, 100)}`),
  );
  return [...rows, `  ${'runtime'.padEnd(width)}  ${inert(outcome)}`, ...failures];
}

function discountLines({ discounted }: QualityReport): string[] {
  const places = new Map<string, Set<number>>();
  for (const { reason, file, line } of discounted) {
    const key = `${reason}${file ? ` in ${inert(basename(file))}` : ''}`;
    places.set(key, (places.get(key) ?? new Set<number>()).add(line));
  }
  return [...places].map(
    ([key, lines]) => `  ${key}: line ${[...lines].slice(0, 12).join(', ')}${lines.size > 12 ? ', …' : ''}`,
  );
}

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [`${colour.bold(title)}\n${lines.join('\n')}`] : [];

export function renderReport(report: QualityReport, limit: number): string {
  const { path, format, composite, grade, structural, coverage, token_budget: budget, findings, warnings } = report;
  const isSecurity = ({ dimension }: Finding): boolean => dimension === 'security';
  return [
    `${colour.bold(path ? shortPath(path) : 'standard input')} (${format})\n` +
      `${graded(composite, grade)}  structural ${structural.toFixed(1)}, coverage ${coverage}, ${budget.tokens} of ${budget.budget} tokens`,
    dimensionLines(report).join('\n'),
    ...warnings.map((warning) => colour.yellow(inert(warning))),
    ...section('Security', renderFindings(findings.filter(isSecurity), Number.POSITIVE_INFINITY)),
    ...section(
      'What to fix, by the points that it would win',
      renderFindings(
        findings.filter((one) => !isSecurity(one)),
        limit,
      ),
    ),
    ...section('Discounted', discountLines(report)),
  ].join('\n\n');
}

export function renderStandings(rows: ReturnType<typeof leaderboardOf>): string {
  const lines = rows.map(({ rank, composite, grade, structural, coverage, security, path }) => {
    const status = security.status === 'flag' ? colour.red('FLAG    ') : 'pass    ';
    return `${String(rank).padStart(4)}  ${graded(composite, grade)}  ${structural.toFixed(1).padStart(10)}  ${coverage.toFixed(2).padStart(8)}  ${status}  ${shortPath(path)}`;
  });
  return [colour.bold('rank    score  structural  coverage  security  file'), ...lines].join('\n');
}

export function renderThefts(reports: readonly QualityReport[]): string[] {
  const lines = theftsIn(reports).map(
    ({ thief, victim, messages }) =>
      `  ${inert(thief)} takes ${count(messages.length, 'message')} from ${inert(victim)}, such as "${clip(messages[0] ?? '', 60)}"`,
  );
  return section("Skills that steal each other's messages", lines);
}

export function renderFolder(reports: readonly QualityReport[], all: boolean): string {
  // The coverage column says what the warning of a missing suite would.
  const warnings = new Set(
    reports.flatMap((report) => report.warnings.filter((warning) => !warning.startsWith('Scored '))),
  );
  return [
    ...(all ? reports.map((report) => renderReport(report, Number.POSITIVE_INFINITY)) : []),
    renderStandings(leaderboardOf(reports)),
    ...renderThefts(reports),
    ...(all
      ? []
      : [
          ...[...warnings].map((warning) => colour.yellow(inert(warning))),
          'Score one file, or add --all, to see what to fix.',
        ]),
  ].join('\n\n');
}
