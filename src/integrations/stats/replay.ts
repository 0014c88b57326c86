import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Diagnostic } from '../../base/diagnostic.js';
import { LIMITS } from '../../base/limits.js';
import { discover } from '../../hosts/discover.js';
import { survivingFolder, within } from '../../hosts/place.js';
import type { Host } from '../../hosts/types.js';
import { createRouter } from '../../routing/create.js';
import type { Options, Router } from '../../routing/types.js';
import { Tally } from './tally.js';
import { readTurns, type Turn, transcriptsOf } from './transcripts.js';
import type { Stats } from './types.js';

export interface StatsRequest {
  hosts: readonly Host[];
  /** How to route. Unless it names skills or an index, each prompt meets the skills of its own folder and host. */
  options: Options;
  /** Only prompts typed in this folder or below it. */
  project?: string;
  /** Only prompts from this time on, in milliseconds since 1970. */
  since?: number;
  onProgress?(done: number, total: number): void;
}

/** Replays the prompts in the hosts' transcripts against today's skills. It writes nothing. */
export async function replay({ hosts, options, project, since = 0, onProgress }: StatsRequest): Promise<Stats> {
  const seen = new Set<string>();
  const wanted = ({ id, cwd, time, prompt = '' }: Turn): boolean => {
    if (time < since || (project && !(cwd && within(project, resolve(cwd))))) return false;
    if (Buffer.byteLength(prompt) > LIMITS.messageBytes || (id && seen.has(id))) return false;
    if (id) seen.add(id);
    return true;
  };

  const tally = new Tally();
  const diagnostics: Diagnostic[] = [];
  const routerFor = routers(options);
  const files = hosts.flatMap((host) => transcriptsOf(host, since).map((file) => ({ host, file })));
  for (const [done, { host, file }] of files.entries()) {
    const turns = (await readTurns(file, host, diagnostics)).filter(wanted);
    tally.add(file, turns, (cwd) => routerFor(host, cwd));
    onProgress?.(done + 1, files.length);
  }
  return { ...tally.result(), diagnostics };
}

/** Most folders add no skills of their own, so they share a router. */
function routers(options: Options): (host: Host, cwd: string | undefined) => Router {
  if (options.skills || options.index) {
    const named = createRouter({ ...options, cache: false });
    return () => named;
  }
  const byPlace = new Map<string, Router>();
  const byRoots = new Map<string, Router>();
  return ({ name: host }, folder = options.cwd ?? '.') => {
    const place = `${host}\n${folder}`;
    const known = byPlace.get(place);
    if (known) return known;
    const cwd = survivingFolder(folder);
    const roots = JSON.stringify(discover(cwd, host).roots.filter(({ path }) => existsSync(path)));
    const router = byRoots.get(roots) ?? createRouter({ ...options, cwd, host, cache: false });
    byRoots.set(roots, router);
    byPlace.set(place, router);
    return router;
  };
}
