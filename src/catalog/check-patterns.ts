import { messageOf } from '../base/errors.js';
import { parsePattern } from '../text/pattern.js';
import type { Entry } from './schema.js';

/** Reports each intent pattern that will not compile. It stays in its file, and the router skips it. */
export function checkPatterns(entry: Entry, onFault: (message: string) => void): void {
  for (const pattern of entry.intent_patterns ?? []) {
    try {
      parsePattern(pattern);
    } catch (error) {
      onFault(
        `the pattern ${JSON.stringify(pattern.slice(0, 60))} is skipped: ${messageOf(error)}. Mend it, and write it in single quotes.`,
      );
    }
  }
}
