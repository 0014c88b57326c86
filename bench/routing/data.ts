import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Catalog, catalogOf, loadCatalog } from '../../src/catalog/load.js';
import { type RoutingCase, readCases } from '../../src/routing/eval/cases.js';

export interface Collection {
  name: string;
  /** `public` collections come from the data folder; `everyday` ones are ours, and model-labelled. */
  group: 'public' | 'everyday';
  /** Where a public collection's skills are. */
  folder?: string;
  catalog: Catalog;
  cases: RoutingCase[];
  /** Everyday requests that need none of its skills. */
  silent: string[];
  /** Requests from other fields. */
  elsewhere: string[];
  /** Ordinary prompts to a coding agent, where its field is so far from them that they can be assumed to need none of it. */
  ordinary: string[];
}

const LEAST_CASES = 20;
const SILENT_MESSAGES = 300;
const MESSAGES_PER_FIELD = 60;
/** Its tools cover weather, travel and recipes, so everyday requests do need them. */
const COVERS_EVERYDAY_LIFE = 'metatool';
const FAR_FROM_EVERYDAY_CODING = ['elevenlabs', 'marketing', 'nvidia', 'pm'];

export function readRows<T>(path: string): T[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export function evenlySpaced<T>(items: T[], count: number): T[] {
  return items.length <= count
    ? items
    : Array.from({ length: count }, (_, i) => items[Math.floor((i * items.length) / count)] as T);
}

export function publicCollections(data: string): Collection[] {
  const casesOf = (name: string): RoutingCase[] => readCases(join(data, name, 'cases.jsonl'));
  const silent = readRows<RoutingCase>(join(data, '_silence/clinc.jsonl'))
    .slice(0, SILENT_MESSAGES)
    .map(({ message }) => message);
  const otherFields: Record<string, string[]> = JSON.parse(
    readFileSync(join(data, '_silence/other-domain.json'), 'utf8'),
  );
  const ordinary = readdirSync(join(data, '_real'))
    .filter((file) => file.endsWith('.jsonl'))
    .flatMap((file) => readRows<RoutingCase>(join(data, '_real', file)))
    .map(({ message }) => message);
  const requestsOf = (name: string): string[] =>
    evenlySpaced(
      casesOf(name).filter(({ expect }) => expect.length > 0),
      MESSAGES_PER_FIELD,
    ).map(({ message }) => message);
  return readdirSync(data)
    .filter((name) => existsSync(join(data, name, 'cases.jsonl')) && casesOf(name).length >= LEAST_CASES)
    .map((name) => {
      const folder = resolve(data, name, 'skills');
      return {
        name,
        group: 'public',
        folder,
        catalog: loadCatalog({ roots: [{ path: folder, source: 'custom' }], overrides: [] }),
        cases: casesOf(name),
        silent: name === COVERS_EVERYDAY_LIFE ? [] : silent,
        elsewhere: (otherFields[name] ?? []).flatMap(requestsOf),
        ordinary: FAR_FROM_EVERYDAY_CODING.includes(name) ? ordinary : [],
      };
    });
}

/** Those under `everyday` are part of the fit. Those under `everyday/unspaced` are only measured. */
export function everydayCollections(set: 'everyday' | 'everyday/unspaced' = 'everyday'): Collection[] {
  const folder = resolve(import.meta.dirname, set);
  return readdirSync(folder)
    .flatMap((file) => /^(.*)\.skills\.jsonl$/.exec(file)?.[1] ?? [])
    .map((name) => ({
      name,
      group: 'everyday',
      catalog: catalogOf(readRows(join(folder, `${name}.skills.jsonl`))),
      cases: readCases(join(folder, `${name}.cases.jsonl`)),
      silent: [],
      elsewhere: [],
      ordinary: [],
    }));
}
