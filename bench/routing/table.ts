export function printTable(title: string, head: string[], rows: string[][]): void {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  console.log(
    [`\n## ${title}\n`, line(head), line(head.map((_, i) => (i === 0 ? '---' : '--:'))), ...rows.map(line)].join('\n'),
  );
}

export const share = (value: number | null): string => (value === null ? '' : value.toFixed(3).replace(/^0/, ''));

export const amount = (value: number, unit = 'ms'): string =>
  `${value < 10 ? value.toFixed(2) : Math.round(value).toLocaleString('en')} ${unit}`;

export function mean(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? known.reduce((a, b) => a + b) / known.length : null;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
