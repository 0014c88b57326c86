import { Worker } from 'node:worker_threads';
import { ActivatorError } from '../../base/errors.js';
import { builtFile } from '../built.js';
import type { Effort } from '../effort.js';
import type { WorkerMessage } from './main.js';
import type { Tasks } from './tasks.js';

/** Runs a task in a thread of its own. Without `effort`, nothing can call it off. */
export function inWorker<T extends keyof Tasks>(
  task: T,
  input: Parameters<Tasks[T]>[0],
  effort?: Effort,
): Promise<ReturnType<Tasks[T]>> {
  return new Promise((resolve, reject) => {
    effort?.signal.throwIfAborted();
    const worker = new Worker(builtFile('worker.cjs'), { workerData: { task, input } });
    effort?.signal.addEventListener('abort', () => worker.terminate());
    worker.on('error', reject);
    worker.on('exit', () => reject(new Error(`The task "${task}" ended without a result.`)));
    worker.on('message', (message: WorkerMessage) => {
      if ('progress' in message) effort?.onProgress(...message.progress);
      else if ('refusal' in message) reject(new ActivatorError(message.refusal.code, message.refusal.message));
      else resolve(message.result as ReturnType<Tasks[T]>);
    });
  });
}
