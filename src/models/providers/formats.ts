import * as z from 'zod';
import { jsonObjectsIn } from '../ask-json.js';
import type { ChatReply } from '../types.js';

const tokens = z.number().nonnegative().catch(0);

/** Anthropic counts cached input apart from the rest. */
export const anthropicUsage = z
  .object({
    input_tokens: tokens,
    output_tokens: tokens,
    cache_read_input_tokens: tokens,
    cache_creation_input_tokens: tokens,
  })
  .transform((usage) => ({
    inputTokens: usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
    outputTokens: usage.output_tokens,
  }));

const claudeResult = z.object({
  result: z.string(),
  is_error: z.boolean().optional(),
  stop_reason: z.string().nullish(),
  total_cost_usd: z.number().nullish(),
  usage: anthropicUsage.catch({ inputTokens: 0, outputTokens: 0 }),
});

/** Reads `claude -p --output-format json`. A string is what went wrong. */
export function readClaudeOutput(stdout: string): ChatReply | string {
  // With `verbose` in the user's settings, the output is a list of events that ends with the result.
  const parsed = claudeResult.safeParse(jsonObjectsIn(stdout).at(-1));
  if (!parsed.success) return stdout;
  const { result, is_error, stop_reason, total_cost_usd, usage } = parsed.data;
  if (is_error) return result;
  return { text: result, truncated: stop_reason === 'max_tokens', ...usage, costUsd: total_cost_usd ?? null };
}

const codexEvent = z.object({
  type: z.string(),
  item: z.object({ type: z.string(), text: z.string().optional() }).optional(),
  usage: z.object({ input_tokens: tokens, output_tokens: tokens }).optional(),
  error: z.object({ message: z.string() }).optional(),
});

/** Reads `codex exec --json`. A string is what went wrong. */
export function readCodexOutput(stdout: string): ChatReply | string {
  const events = stdout.split('\n').flatMap((line) => codexEvent.safeParse(jsonObjectsIn(line)[0]).data ?? []);
  const failure = events.findLast(({ type }) => type === 'turn.failed');
  if (failure) return failure.error?.message ?? '';
  const text = events.findLast(({ type, item }) => type === 'item.completed' && item?.type === 'agent_message')?.item
    ?.text;
  const usage = events.findLast(({ type }) => type === 'turn.completed')?.usage;
  if (text === undefined || !usage) return '';
  return { text, truncated: false, inputTokens: usage.input_tokens, outputTokens: usage.output_tokens, costUsd: null };
}
