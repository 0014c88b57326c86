import { parsePrice, parseProvider } from '../models/settings.js';
import type { ModelSettings } from '../models/types.js';
import type { FlagValues } from './command.js';

/** There is no flag for the key, which would show in the shell's history and the process list. */
export const MODEL_FLAGS = {
  provider: {
    type: 'string',
    value: 'NAME',
    help: 'openai, openrouter, ollama, custom, anthropic, or your own claude or codex (AI_PROVIDER)',
  },
  model: { type: 'string', value: 'NAME', short: 'm', help: 'the chat model (AI_MODEL); a key goes in AI_API_KEY' },
  'base-url': { type: 'string', value: 'URL', help: "the server's address (AI_BASE_URL)" },
  price: { type: 'string', value: 'IN,OUT', help: 'dollars per million tokens, where no cost is reported (AI_PRICE)' },
} as const;

export function modelSettings(flags: FlagValues<typeof MODEL_FLAGS>): ModelSettings {
  return {
    provider: flags.provider === undefined ? undefined : parseProvider(flags.provider),
    model: flags.model,
    baseUrl: flags['base-url'],
    price: flags.price === undefined ? undefined : parsePrice(flags.price, '--price'),
  };
}
