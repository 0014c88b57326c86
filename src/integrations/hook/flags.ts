import type { Options } from '../../routing/types.js';

/** The flags that give another `activator` process these options. */
export function flagsFor({ host, cwd, skills = [], index, profile, threshold, limit }: Options): string[] {
  const values = [...Object.entries({ host, project: cwd, index, profile, threshold, limit })];
  for (const folder of skills) if (typeof folder === 'string') values.push(['skills', folder]);
  return values.flatMap(([name, value]) => (value === undefined ? [] : [`--${name}`, String(value)]));
}
