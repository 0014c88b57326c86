import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type * as z from 'zod';
import { appFolder } from '../../base/folders.js';
import { readJson } from '../../base/json.js';
import { writeAtomically } from '../../base/write.js';
import type { ChatRequest } from '../../models/types.js';
import type { Draft } from './request.js';

/**
 * One file a reply, named by a hash of the model and the whole request. An edit to the skill, other languages or a
 * new wording of ours all miss; a moved or copied skill does not. A file that cannot be read is a miss too.
 */
export function draftCache(model: string, schema: z.ZodType<Draft>) {
  const folder = appFolder('cache');
  const fileOf = ({ system, prompt }: ChatRequest): string | undefined => {
    const hash = createHash('sha256').update(JSON.stringify([model, system, prompt]));
    return folder && join(folder, 'ai-1', `${hash.digest('hex').slice(0, 32)}.json`);
  };
  return {
    read(request: ChatRequest): Draft | undefined {
      const file = fileOf(request);
      try {
        return file ? readJson(file, schema) : undefined;
      } catch {
        return undefined;
      }
    },
    /** Throws if the file cannot be written. */
    write(request: ChatRequest, draft: Draft): void {
      const file = fileOf(request);
      if (file) writeAtomically(file, JSON.stringify(draft));
    },
  };
}
