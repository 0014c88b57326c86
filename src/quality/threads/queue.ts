import type { Outcome } from '../folder.js';
import type { ScoreOptions } from '../types.js';

/** The files that several threads score together. */
export interface Queue {
  files: string[];
  options: ScoreOptions;
  /** In shared memory: the position of the first file that no thread has taken. */
  next: Int32Array;
}

export type Share = [position: number, outcome: Outcome][];

/** Takes files until none is left. */
export function drain(
  { files, next }: Queue,
  score: (path: string) => Outcome,
  onTake?: (position: number) => void,
): Share {
  const share: Share = [];
  for (let at = Atomics.add(next, 0, 1); at < files.length; at = Atomics.add(next, 0, 1)) {
    onTake?.(at);
    share.push([at, score(files[at] as string)]);
  }
  return share;
}
