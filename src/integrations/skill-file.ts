import { join } from 'node:path';
import { namesIn } from '../hosts/settings.js';

/** The SKILL.md in a skill's folder, however its name is cased. An index may list a skill that has none. */
export function skillFileIn(folder: string): string | undefined {
  const name = namesIn(folder).find((each) => each.toLowerCase() === 'skill.md');
  return name && join(folder, name);
}
