import { type Answerer, evaluate } from '../../src/routing/eval/evaluate.js';
import type { Collection } from './data.js';
import { heldOut, type System } from './systems.js';
import { mean, printTable, share } from './table.js';

const METRICS = ['first', 'found', 'rejected', 'silent', 'elsewhere', 'extra'];

function measure(answerer: Answerer, { cases, silent, elsewhere }: Collection): (number | null)[] {
  const { first, found, rejected, extra } = evaluate(answerer, cases).metrics;
  const quiet = (messages: string[]): number | null =>
    mean(messages.map((message) => Number(answerer.suggest(message).length === 0)));
  return [first, found, rejected, quiet(silent), quiet(elsewhere), extra];
}

/** Prints each system's mean over the collections, and the first system's figures for each. */
export async function printAccuracy(
  systems: Record<string, System>,
  collections: Collection[],
  scratch: string,
): Promise<void> {
  const means: string[][] = [];
  const details: string[][] = [];
  for (const [name, system] of Object.entries(systems)) {
    const rows: (number | null)[][] = [];
    for (const collection of collections) {
      rows.push(measure(await system(collection, scratch), collection));
      if (means.length === 0) details.push([collection.name, ...(rows.at(-1) ?? []).map(share)]);
    }
    means.push([name, ...METRICS.map((_, i) => share(mean(rows.map((row) => row[i] ?? null))))]);
  }
  printTable('Accuracy, mean over collections', ['system', ...METRICS], means);
  printTable(`Accuracy of ${Object.keys(systems)[0]}, by collection`, ['collection', ...METRICS], details);
}

/** Our own short, casual messages, half of which are near misses. */
export async function printEveryday(collections: Collection[], system: System = heldOut, scratch = ''): Promise<void> {
  const rows: string[][] = [];
  for (const collection of collections) {
    const { first, found, rejected, silent, extra } = evaluate(
      await system(collection, scratch),
      collection.cases,
    ).metrics;
    rows.push([collection.name, ...[first, found, rejected, silent, extra].map(share)]);
  }
  printTable(
    'Everyday messages (model-labelled)',
    ['collection', 'first', 'found', 'rejected', 'near misses kept silent', 'extra'],
    rows,
  );
}
