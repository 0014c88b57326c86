import { randomUUID } from 'node:crypto';
import { relative, resolve } from 'node:path';
import pLimit from 'p-limit';
import { type Settings, settingsOf } from '../routing/options.js';
import { locate } from '../routing/places.js';
import { StoreRouter } from '../routing/router.js';
import type { Options } from '../routing/types.js';
import { Collection, isWithin } from './collection.js';
import { SavedCases } from './saved-cases.js';

export interface Snapshot {
  /** Differs whenever the skills or the cases do, so that the page knows to ask again. */
  revision: string;
  collection: Collection;
  saved: SavedCases;
}

/** What the playground works on. Requests read the latest snapshot, and never wait for the next to be compiled. */
export class Workbench {
  readonly settings: Settings;
  readonly casesFile: string;
  /** The files that the leaderboard has listed. Only these and the skills' own can be opened. */
  readonly listedFiles = new Set<string>();
  private readonly cwd: string;
  private readonly inTurn = pLimit(1);
  private latest: Snapshot | undefined;

  constructor(
    private readonly options: Options,
    casesFile: string,
  ) {
    this.settings = settingsOf(options);
    this.cwd = resolve(options.cwd ?? '.');
    this.casesFile = resolve(this.cwd, casesFile);
  }

  async snapshot(): Promise<Snapshot> {
    return this.latest ?? this.refresh();
  }

  /** Reads again whatever has changed on disk. */
  refresh(): Promise<Snapshot> {
    return this.inTurn(() => this.reload());
  }

  /** Runs one write at a time, on the files as they now stand, and then reads what it wrote. */
  write<T>(change: (snapshot: Snapshot) => T | Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      const result = await change(await this.reload());
      await this.reload();
      return result;
    });
  }

  /** A path as the user would type it. */
  shown(path: string): string {
    return isWithin(this.cwd, path) ? relative(this.cwd, path) || '.' : path;
  }

  private async reload(): Promise<Snapshot> {
    const located = locate(this.options);
    const kept = this.latest?.collection.isCurrent(located) ? this.latest : undefined;
    if (kept?.saved.isCurrent()) return kept;
    const collection = kept?.collection ?? (await Collection.load(located));
    const saved = new SavedCases(this.casesFile, new StoreRouter(collection.store, this.settings));
    this.latest = { revision: randomUUID(), collection, saved };
    return this.latest;
  }
}
