import type { Diagnostic } from '../base/diagnostic.js';
import type { StampLog } from '../skills/stamps.js';
import type { AdmittedSkill, FoundSkill } from './types.js';

/**
 * Applies the hosts' rules to the skills found under their roots: ids, precedence, duplicates and refusals.
 * It runs only when the cache is rebuilt. Any further file that it consults goes into `log`.
 */
export function admit(found: FoundSkill[], _log: StampLog, _diagnostics: Diagnostic[]): AdmittedSkill[] {
  const seen = new Set<string>();
  return found
    .filter(({ skill }) => !seen.has(skill.realFile) && seen.add(skill.realFile))
    .map((each) => ({
      ...each,
      id: each.skill.name,
      ...(String(each.skill.frontmatter['disable-model-invocation']) === 'true'
        ? { refusal: 'its frontmatter sets disable-model-invocation' }
        : {}),
    }));
}
