import { existsSync } from 'node:fs';
import { readBytes } from '../../base/read.js';
import { writeAtomically } from '../../base/write.js';
import { DEFAULT_MODEL } from '../../models/embedding/files.js';
import { embeddingFolder } from '../../models/embedding/runtime.js';
import type { Embedder } from '../../models/embedding/types.js';
import type { CatalogSkill } from '../types.js';
import { distil } from './distil.js';
import { embedSkills } from './embed-skills.js';
import { DamagedVectors, encodeVectors, findVectors, readVectors } from './file.js';
import { headDigest, textDigest } from './passages.js';
import type { Vectors } from './types.js';

type Progress = (done: number, total: number) => void;

export interface UpdateOptions {
  /** Default: the one that the file was made with, else ours. */
  model?: string;
  /** Write nothing, and load no model. */
  check?: boolean;
  /** Not called for a file that is up to date, unless `model` is given: its files may have changed. */
  load(model: string): Promise<Embedder>;
  onWords?: Progress;
  onSkills?: Progress;
}

export interface VectorsResult {
  path: string;
  model: string;
  /** It was out of date, and so was rewritten unless only checked. */
  stale: boolean;
  embedded: number;
}

/** Brings a vectors file up to date with the skills of its index. */
export async function updateVectors(
  path: string,
  skills: readonly CatalogSkill[],
  { model: chosen, check, load, onWords, onSkills }: UpdateOptions,
): Promise<VectorsResult> {
  const found = replaceable(path);
  const model = chosen ?? found?.model ?? DEFAULT_MODEL;
  let base: Vectors | undefined = found?.model === model ? found : undefined;
  const current = (vectors: Vectors): boolean =>
    vectors.skills
      .map(({ head, text }) => head + text)
      .sort()
      .join() ===
    skills
      .map((skill) => headDigest(skill) + textDigest(skill))
      .sort()
      .join();
  const stale = !base || !current(base);
  if (check || (!stale && chosen === undefined)) return { path, model, stale, embedded: 0 };

  const embedder = await load(model);
  if (base?.checksum !== embedder.checksum) base = await distilled(model, embedder, onWords);
  const { vectors, embedded } = await embedSkills(skills, embedder, base.skills, onSkills);
  const bytes = encodeVectors({ ...base, skills: vectors }, path);
  const changed = !found || !bytes.equals(readBytes(path));
  if (changed) writeAtomically(path, bytes);
  return { path, model, stale: changed, embedded };
}

/** What the file holds. One that is damaged holds nothing worth keeping. */
function replaceable(path: string): Vectors | undefined {
  try {
    return existsSync(path) ? readVectors(path) : undefined;
  } catch (error) {
    if (error instanceof DamagedVectors) return undefined;
    throw error;
  }
}

/** A model's word table, with no skills. It is slow to make, so one copy serves every index on the machine. */
export async function distilled(model: string, embedder: Embedder, onProgress?: Progress): Promise<Vectors> {
  const path = embeddingFolder('tables', `${embedder.checksum}.vectors`);
  const kept = findVectors(path, []);
  if (kept) return { ...kept, model };
  const made = { ...(await distil(embedder, onProgress)), model, skills: [] };
  try {
    writeAtomically(path, encodeVectors(made, path));
  } catch {
    // A cache that cannot be written costs only time.
  }
  return made;
}
