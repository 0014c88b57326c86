import type * as z from 'zod';
import { validate } from '../../base/json.js';
import type { Effort } from '../effort.js';
import type { Workbench } from '../workbench.js';

/** One thing that the page can ask. It checks its input itself: `Input` is there to type the page's calls. */
export type Endpoint<Input, Output> = (input: Input, workbench: Workbench, effort: Effort) => Promise<Output>;

export function endpoint<S extends z.ZodType, Output>(
  schema: S,
  answer: Endpoint<z.output<S>, Output>,
): Endpoint<z.input<S>, Output> {
  return async (input, workbench, effort) =>
    answer(validate(schema, input, 'The request') as z.output<S>, workbench, effort);
}
