/** Builds one system over a folder in a process of its own, routes some messages, and prints the costs as JSON. */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Library from '../../src/index.js';
import { miniSearchOver } from './minisearch.js';
import { median } from './table.js';

export interface Costs {
  buildMs: number;
  suggestMs: number;
  /** For a message of 100 KB, and of 1 MB. */
  longMs: number[];
  megabytes: number;
}

const [system, folder = '', messagesFile = ''] = process.argv.slice(2);
const messages: string[] = JSON.parse(readFileSync(messagesFile, 'utf8'));
const { createRouter }: typeof Library = await import(
  pathToFileURL(resolve(import.meta.dirname, '../../dist/index.js')).href
);

function timed<T>(run: () => T): [number, T] {
  const start = performance.now();
  const result = run();
  return [performance.now() - start, result];
}

const [buildMs, router] = timed(() =>
  system === 'ours'
    ? createRouter({ skills: [folder], cache: false })
    : miniSearchOver(folder, system === 'minisearch-remembering'),
);
const suggestMs = median(messages.map((message) => timed(() => router.suggest(message))[0]));
const text = messages.join('\n');
const longMs = (system === 'ours' ? [100_000, 1_000_000] : []).map((length) => {
  const message = text.repeat(Math.ceil(length / text.length)).slice(0, length);
  return median([1, 2, 3, 4, 5].map(() => timed(() => router.suggest(message))[0]));
});
console.log(
  JSON.stringify({ buildMs, suggestMs, longMs, megabytes: process.resourceUsage().maxRSS / 1024 } satisfies Costs),
);
