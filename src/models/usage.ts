import type { Usage } from './types.js';

/** The cost is the sum of the known costs, and `null` if none is known. */
export function totalUsage(parts: readonly Usage[]): Usage {
  const total: Usage = { inputTokens: 0, outputTokens: 0, costUsd: null };
  for (const { inputTokens, outputTokens, costUsd } of parts) {
    total.inputTokens += inputTokens;
    total.outputTokens += outputTokens;
    if (costUsd !== null) total.costUsd = (total.costUsd ?? 0) + costUsd;
  }
  return total;
}

export function describeUsage({ inputTokens, outputTokens, costUsd }: Usage): string {
  const tokens = `${(inputTokens + outputTokens).toLocaleString('en')} tokens`;
  return costUsd === null ? tokens : `${tokens}, $${costUsd.toFixed(4)}`;
}

/** For a server that counts nothing, so that a token budget still runs out. */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 4);
}
