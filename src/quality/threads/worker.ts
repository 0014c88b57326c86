import { parentPort, workerData } from 'node:worker_threads';
import { scorer } from '../folder.js';
import { drain, type Queue } from './queue.js';

const queue: Queue = workerData;
parentPort?.postMessage(drain(queue, scorer(queue.options)));
