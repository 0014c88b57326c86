import { parentPort, workerData } from 'node:worker_threads';
import { ActivatorError, type ErrorCode } from '../../base/errors.js';
import { TASKS, type Tasks } from './tasks.js';

export type WorkerMessage =
  { progress: [done: number, total: number] } | { result: unknown } | { refusal: { code: ErrorCode; message: string } };

const send = (message: WorkerMessage): void => parentPort?.postMessage(message);
const { task, input } = workerData as { task: keyof Tasks; input: never };

try {
  send({ result: TASKS[task](input, (done, total) => send({ progress: [done, total] })) });
} catch (error) {
  // An error loses its class on the way to another thread.
  if (!(error instanceof ActivatorError)) throw error;
  send({ refusal: { code: error.code, message: error.message } });
}
