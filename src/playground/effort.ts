import { setImmediate } from 'node:timers/promises';

/** Ties long work to the request that asked for it. */
export interface Effort {
  /** Aborts when the page no longer wants the answer. */
  signal: AbortSignal;
  onProgress(done: number, total: number): void;
}

const SLICE_MS = 8;

/** Maps a long list, pausing often enough for other requests to be answered meanwhile. */
export async function mapInSlices<T, R>(items: readonly T[], map: (item: T) => R, effort: Effort): Promise<R[]> {
  const results: R[] = [];
  let pauseAt = performance.now() + SLICE_MS;
  for (const item of items) {
    results.push(map(item));
    if (performance.now() < pauseAt) continue;
    effort.onProgress(results.length, items.length);
    await setImmediate();
    effort.signal.throwIfAborted();
    pauseAt = performance.now() + SLICE_MS;
  }
  return results;
}
