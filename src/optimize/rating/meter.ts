import pLimit from 'p-limit';
import { CallError } from '../../ab/calls.js';
import { requireWhole } from '../../ab/plan.js';
import type { Runner } from '../../ab/types.js';
import { ActivatorError } from '../../base/errors.js';
import { anthropicUsage } from '../../models/providers/formats.js';
import type { ChatModel, Usage } from '../../models/types.js';
import { describeUsage, estimateTokens, totalUsage } from '../../models/usage.js';
import type { RateOptions } from '../types.js';

const DEFAULT_USD = 10;
const DEFAULT_TOKENS = 3_000_000;

export class BudgetSpent extends ActivatorError {}

/** Every call of a run passes through here: it queues them, counts them, and starts none once the budget is spent. */
export class Meter {
  usage: Usage = totalUsage([]);
  /** Called after each call. */
  onSpend?: () => void;
  readonly concurrency: number;
  private readonly usd: number;
  private readonly tokens: number;
  private readonly needsCost: boolean;
  private readonly limit: ReturnType<typeof pLimit>;
  private readonly signal: AbortSignal | undefined;

  constructor({ budgetUsd, budgetTokens, concurrency = 4, signal }: RateOptions) {
    for (const [flag, value] of Object.entries({ '--budget-usd': budgetUsd, '--budget-tokens': budgetTokens })) {
      if (value !== undefined && !(value > 0))
        throw new ActivatorError('usage', `${flag} must be above 0, not ${value}.`);
    }
    requireWhole('--concurrency', concurrency, 1, 64);
    this.usd = budgetUsd ?? DEFAULT_USD;
    this.tokens = budgetTokens ?? DEFAULT_TOKENS;
    this.needsCost = budgetUsd !== undefined && budgetTokens === undefined;
    this.concurrency = concurrency;
    this.limit = pLimit(concurrency);
    this.signal = signal;
  }

  /** What has been spent since `usage` was `mark`. */
  since(mark: Usage): Usage {
    const { inputTokens, outputTokens, costUsd } = this.usage;
    return {
      inputTokens: inputTokens - mark.inputTokens,
      outputTokens: outputTokens - mark.outputTokens,
      costUsd: costUsd === null ? null : costUsd - (mark.costUsd ?? 0),
    };
  }

  affords(parts: readonly Usage[]): boolean {
    const { inputTokens, outputTokens, costUsd } = totalUsage([this.usage, ...parts]);
    return inputTokens + outputTokens < this.tokens && (costUsd ?? 0) < this.usd;
  }

  model(inner: ChatModel): ChatModel {
    return {
      name: inner.name,
      complete: (request) =>
        this.call(inner.name, async () => {
          const reply = await inner.complete({ ...request, signal: this.signal });
          return [reply, counted(reply, (request.system ?? '') + request.prompt, reply.text)];
        }),
    };
  }

  runner(inner: Runner): Runner {
    return {
      name: inner.name,
      fingerprint: inner.fingerprint,
      live: inner.live,
      // The budget is held here, over the whole run, and not by the harness for each comparison.
      metered: false,
      check: (request) => inner.check?.(request),
      run: (request) =>
        this.call(inner.name, async () => {
          const budgetUsd = Math.max(0.0001, this.usd - (this.usage.costUsd ?? 0));
          const reply = await inner.run({ ...request, budgetUsd, signal: this.signal });
          const tokens = anthropicUsage.safeParse(reply.usage).data ?? { inputTokens: 0, outputTokens: 0 };
          const usage = counted({ ...tokens, costUsd: reply.costUsd }, request.prompt, reply.response);
          return [{ ...reply, costUsd: null }, usage];
        }),
    };
  }

  private call<T>(payee: string, make: () => Promise<[T, Usage]>): Promise<T> {
    return this.limit(async () => {
      this.signal?.throwIfAborted();
      if (!this.affords([])) {
        const cure = 'Raise --budget-usd or --budget-tokens.';
        throw new BudgetSpent('limit', `The budget is spent, at ${describeUsage(this.usage)}. ${cure}`);
      }
      const [result, usage] = await make().catch((error) => {
        if (error instanceof CallError && error.costUsd > 0) this.charge({ ...totalUsage([]), costUsd: error.costUsd });
        throw error;
      });
      this.charge(usage);
      if (usage.costUsd === null && this.needsCost) {
        const cure = 'Add --price, or set --budget-tokens.';
        throw new ActivatorError('usage', `${payee} reports no cost, so --budget-usd cannot be held. ${cure}`);
      }
      return result;
    });
  }

  private charge(usage: Usage): void {
    this.usage = totalUsage([this.usage, usage]);
    this.onSpend?.();
  }
}

/** A command that counts no tokens must still use up the budget. */
function counted(usage: Usage, sent: string, received: string): Usage {
  if (usage.inputTokens + usage.outputTokens > 0) return usage;
  return { inputTokens: estimateTokens(sent), outputTokens: estimateTokens(received), costUsd: usage.costUsd };
}
