import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { digest } from '../../src/base/hash.js';
import type { CatalogSkill } from '../../src/catalog/types.js';
import { embedSkills } from '../../src/catalog/vectors/embed-skills.js';
import type { VectorsFile } from '../../src/catalog/vectors/types.js';
import { distilled } from '../../src/catalog/vectors/update.js';
import { loadEmbedder } from '../../src/models/embedding/embedder.js';
import { DEFAULT_MODEL, downloadModel } from '../../src/models/embedding/files.js';
import { embeddingFolder } from '../../src/models/embedding/runtime.js';
import type { Embedder } from '../../src/models/embedding/types.js';
import { quantised, unit } from '../../src/models/embedding/vector.js';

/** A model whose answers are kept in the user's cache folder, so that only the first run waits for it. */
export interface Embeddings extends Embedder {
  /** For a text that has been through `embed`. */
  known(text: string): Float32Array;
  /** What `activator index --semantic` would write for these skills. */
  vectorsFor(skills: CatalogSkill[]): Promise<VectorsFile>;
}

export async function openEmbeddings(model = DEFAULT_MODEL): Promise<Embeddings> {
  await downloadModel(model);
  const embedder = await loadEmbedder(model);
  const table = await distilled(model, embedder);
  const path = embeddingFolder('bench', `${digest(model)}.txt`);
  mkdirSync(dirname(path), { recursive: true });
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [];
  const kept = new Map(lines.map((line) => line.split(' ') as [string, string]));
  const known = (text: string): Float32Array =>
    unit(new Int8Array(Buffer.from(kept.get(digest(text)) as string, 'base64')));
  const embeddings: Embeddings = {
    known,
    checksum: embedder.checksum,
    vocabulary: embedder.vocabulary,
    async embed(texts) {
      for (const text of texts) {
        if (kept.has(digest(text))) continue;
        const [vector] = await embedder.embed([text]);
        const encoded = Buffer.from(quantised(vector as Float32Array).buffer).toString('base64');
        kept.set(digest(text), encoded);
        appendFileSync(path, `${digest(text)} ${encoded}\n`);
      }
      return texts.map(known);
    },
    vectorsFor: async (skills) => ({ ...table, path: '', skills: (await embedSkills(skills, embeddings)).vectors }),
  };
  return embeddings;
}
