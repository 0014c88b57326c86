import { setTimeout as sleep } from 'node:timers/promises';
import { ActivatorError } from '../base/errors.js';
import { requireWhole } from './plan.js';
import type { CallOptions, Progress } from './types.js';

const MOST_USD = 25;

/** Budgets are handed on with four decimals, so less than this is nothing. */
const LEAST_USD = 0.00005;

/** Calls overlap only while each can be allowed this many times the dearest one so far. */
const HEADROOM = 3;

/** A call that was made and gave no usable answer. */
export class CallError extends ActivatorError {
  readonly costUsd: number;
  /** `never`: another attempt would fail too. `with-more`: it ran out of its share of the budget. */
  readonly retry: 'later' | 'never' | 'with-more';

  constructor(message: string, details: { costUsd?: number | null; retry?: CallError['retry'] } = {}) {
    super('unavailable', message);
    this.costUsd = details.costUsd ?? 0;
    this.retry = details.retry ?? 'later';
  }
}

export interface Call {
  /** Opens its error messages. */
  label: string;
  /** Makes the call. `keep` stores the result, once its cost has been accepted. */
  make(budgetUsd: number): Promise<{ costUsd: number | null; keep(): void }>;
}

export interface Batch {
  stage: Progress['stage'];
  payee: { name: string; metered: boolean };
  calls: Call[];
  /** How many calls need not be made again, and what has been spent so far. */
  reused: number;
  spentUsd: number;
}

/** Refuses options that could not work, before anything is spent or written. */
export function checkCallOptions(payee: Batch['payee'], options: CallOptions): void {
  const { budgetUsd = MOST_USD, concurrency = 1, retries = 2, allowUnmetered } = options;
  if (!(budgetUsd > 0 && budgetUsd <= MOST_USD)) {
    throw new ActivatorError('usage', `--budget-usd must be above 0 and at most ${MOST_USD}, not ${budgetUsd}.`);
  }
  requireWhole('--concurrency', concurrency, 1, 64);
  requireWhole('--retries', retries, 0, 100);
  if (!payee.metered && !allowUnmetered) throw new ActivatorError('usage', unmetered(payee.name));
}

function unmetered(name: string): string {
  return `"${name}" reports no cost, so the budget cannot be held. Add --allow-unmetered, or --price for a runner that counts tokens.`;
}

/**
 * Makes the calls in order, a few at once, within the budget, and gives the total spent.
 * After a failure for good it starts no more, and waits for those under way so that nothing paid for is lost.
 */
export async function makeCalls(batch: Batch, options: CallOptions): Promise<number> {
  const { budgetUsd = MOST_USD, concurrency = 1, retries = 2, allowUnmetered, signal, onNote, onProgress } = options;
  const queue = batch.calls.map((call) => ({ call, failures: 0 })).reverse();
  const total = batch.reused + queue.length;
  const allowances = new Map<Promise<void>, number>();
  const errors: unknown[] = [];
  let { reused: done, spentUsd } = batch;
  let dearest = 0;

  const charge = (costUsd: number): void => {
    spentUsd += costUsd;
    dearest = Math.max(dearest, costUsd);
  };

  /** What the next call may spend, if it may start. Allowances never add up to more than is left. */
  const nextAllowance = (): number | undefined => {
    const left = budgetUsd - spentUsd;
    if (left < LEAST_USD) return undefined;
    const needed = Math.max(LEAST_USD, HEADROOM * dearest);
    // Few calls say little about the cost of the next, so the first runs alone and each that ends adds a slot.
    const slots = Math.max(1, Math.min(concurrency, done - batch.reused + 1, Math.floor(left / needed)));
    if (allowances.size === 0) return left / slots;
    const free = left - [...allowances.values()].reduce((sum, allowance) => sum + allowance, 0);
    return allowances.size < slots && free >= needed ? Math.min(free, left / slots) : undefined;
  };

  const attempt = async ({ call, failures }: (typeof queue)[number], allowance: number): Promise<void> => {
    try {
      const { costUsd, keep } = await call.make(allowance);
      if (costUsd === null && !allowUnmetered) throw new CallError(unmetered(batch.payee.name), { retry: 'never' });
      charge(costUsd ?? 0);
      keep();
      done++;
      onProgress?.({ stage: batch.stage, done, total, spentUsd });
    } catch (error) {
      if (!(error instanceof CallError) || signal?.aborted) throw error;
      if (error.costUsd > 0) charge(error.costUsd);
      if (error.retry === 'with-more' && error.costUsd > 0) return void queue.push({ call, failures });
      if (error.retry === 'never' || failures >= retries) throw new CallError(`${call.label}: ${error.message}`);
      if (errors.length > 0) return;
      const seconds = Math.min(5, 2 ** failures);
      onNote?.(`${call.label}: ${error.message} Trying again in ${seconds} s.`);
      await sleep(seconds * 1000, undefined, { signal });
      queue.push({ call, failures: failures + 1 });
    }
  };

  if (queue.length > 0) onProgress?.({ stage: batch.stage, done, total, spentUsd });
  for (;;) {
    const allowance = errors.length > 0 || signal?.aborted ? undefined : nextAllowance();
    const next = allowance === undefined ? undefined : queue.pop();
    if (next && allowance !== undefined) {
      const running: Promise<void> = attempt(next, allowance)
        .catch((error) => void errors.push(error))
        .finally(() => allowances.delete(running));
      allowances.set(running, allowance);
    } else if (allowances.size > 0) await Promise.race(allowances.keys());
    else break;
  }

  signal?.throwIfAborted();
  if (errors.length > 0) throw errors[0];
  if (queue.length > 0) {
    const state = `$${spentUsd.toFixed(4)} of $${budgetUsd}, with ${done} of ${total} calls done`;
    const cure = budgetUsd < MOST_USD ? 'Raise --budget-usd to go on' : 'Use fewer cases or trials, or a cheaper model';
    throw new ActivatorError('limit', `The budget is spent: ${state}. Finished rows are kept. ${cure}.`);
  }
  return spentUsd;
}

export function totalCost(rows: readonly { cost_usd?: unknown }[]): number {
  return rows.reduce<number>((sum, { cost_usd }) => sum + (typeof cost_usd === 'number' ? cost_usd : 0), 0);
}
