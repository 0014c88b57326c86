import type { Enrich } from '../../../catalog/generate.js';
import type { FlagValues } from '../../command.js';

export const AI_FLAGS = {} as const;

/** What has a model write the index's values, if the flags ask for one. */
export async function enrichFrom(_flags: FlagValues<typeof AI_FLAGS>): Promise<Enrich | undefined> {
  return undefined;
}
