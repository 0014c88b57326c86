import type { Embedder } from '../../models/embedding/types.js';
import { addScaled, quantised } from '../../models/embedding/vector.js';
import type { CatalogSkill } from '../types.js';
import { headDigest, passagesOf, textDigest } from './passages.js';
import type { SkillVector } from './types.js';

/** A vector for each skill. Only those whose text is not among the `known` ones are embedded. */
export async function embedSkills(
  skills: readonly CatalogSkill[],
  embedder: Embedder,
  known: readonly SkillVector[] = [],
  onProgress?: (done: number, total: number) => void,
): Promise<{ vectors: SkillVector[]; embedded: number }> {
  const byText = new Map(known.map(({ text, vector }) => [text, vector]));
  const digests = skills.map((skill) => ({ skill, head: headDigest(skill), text: textDigest(skill) }));
  const missing = digests.filter(({ text }) => !byText.has(text));
  for (const [done, { skill, text }] of missing.entries()) {
    const passages = passagesOf(skill);
    const vectors = await embedder.embed(passages.map((passage) => passage.text));
    const sum = new Float32Array(vectors[0]?.length ?? 0);
    for (const [i, { weight }] of passages.entries()) addScaled(sum, vectors[i] as Float32Array, weight);
    byText.set(text, quantised(sum));
    onProgress?.(done + 1, missing.length);
  }
  const vectors = digests.map(({ head, text }) => ({ head, text, vector: byText.get(text) as Int8Array }));
  return { vectors, embedded: missing.length };
}
