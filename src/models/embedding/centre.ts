import type { Embedder } from './types.js';
import { addScaled, dot, unit } from './vector.js';

/** They have nothing in common, so whatever their vectors share belongs to the model. */
const UNRELATED = [
  'why does bread go stale',
  'Converts units of length and weight.',
  'rename the columns in this export',
  'The committee meets again in March.',
  'my bicycle chain keeps slipping',
  'Summarises a long novel for students.',
  'who painted the ceiling',
  'Rotates encryption keys on a schedule.',
  'tomatoes',
  'is it safe to swim after a storm',
  'Forecasts demand for warehouse stock.',
  'draw a dragon wearing a hat',
  'keyboard shortcuts',
  'Explains the rules of chess openings.',
  'send a reminder about the dentist',
  'Measures the brightness of distant stars.',
];
/** A mean cosine between unrelated texts. Below it, the error in finding the centre would outweigh the gain. */
const CROWDED = 0.25;

/**
 * Some models, such as E5, put all texts in a narrow cone. A sum of passages lies nearer its centre than one text does,
 * and so would seem close to every message. For such a model, vectors are measured from that centre.
 */
export async function centred(embedder: Embedder): Promise<Embedder> {
  const vectors = await embedder.embed(UNRELATED);
  const { length } = vectors;
  const centre = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) addScaled(centre, vector, 1 / length);
  const meanCosine = (length * dot(centre, centre) - 1) / (length - 1);
  if (!(meanCosine > CROWDED)) return embedder;
  return {
    ...embedder,
    async embed(texts, onProgress) {
      return (await embedder.embed(texts, onProgress)).map((vector) => {
        addScaled(vector, centre, -1);
        return unit(vector);
      });
    },
  };
}
