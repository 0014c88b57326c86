import { ActivatorError } from '../../base/errors.js';
import { LIMITS, megabytes } from '../../base/limits.js';
import { withCachedRouter } from '../../routing/open.js';
import type { Options } from '../../routing/types.js';
import { hintFor, MOST_SKILLS } from './hint.js';
import { firstMentions, forget } from './memory.js';
import { readOriginalConfig, shownBy } from './original-config.js';
import { parsePayload } from './payload.js';

export const DEFAULT_DEADLINE_MS = 2000;

export interface HookSettings {
  /** `cwd` comes from the payload. Without `host`, the payload's shape tells it. */
  options: Options & { skills?: readonly string[] };
  /** The command's script, which a second process runs when there is no cache. */
  cli: string;
  /** How long to wait for that process. */
  deadlineMs: number;
}

/** What to print for a host's payload, if anything. */
export async function answerHook(input: string, settings: HookSettings): Promise<object | undefined> {
  const payload = parsePayload(input, settings.options.host);
  const { host, event, prompt, cwd } = payload;
  if (event === 'reset') forget(payload);
  if (event !== 'prompt' || !prompt.trim()) return undefined;
  if (Buffer.byteLength(prompt) > LIMITS.messageBytes) {
    throw new ActivatorError('limit', `A prompt was over ${megabytes(LIMITS.messageBytes)}, so it got no suggestion.`);
  }

  const config = readOriginalConfig(host, []);
  const limit = settings.options.limit ?? config.limit;
  const options = { ...settings.options, host: host.name, cwd, limit: limit && Math.min(limit, MOST_SKILLS) };
  const suggestions =
    withCachedRouter(options, (router) => router.suggest(prompt))?.result ??
    (await (await import('./build-apart.js')).suggestApart(prompt, options, settings));
  const hint = hintFor(firstMentions(shownBy(config, suggestions), payload), host.hook);
  return hint ? host.hook.answer(hint) : undefined;
}
