import { ActivatorError } from '../../base/errors.js';
import type { Embedder } from '../../models/embedding/types.js';
import { addScaled, dot, unit } from '../../models/embedding/vector.js';
import { factsOf, listedTerms } from '../../text/lexicon.js';
import { termOf } from '../../text/terms.js';
import { wordsOf } from '../../text/words.js';
import { principalAxes } from './axes.js';
import { PROBES, scaleOf, separates } from './probes.js';
import { MOST_MODEL_WORDS, packRow, ROW_BYTES, ROW_WIDTH } from './rows.js';
import type { Distilled } from './types.js';

/** Each axis is divided by its variance to this power: halfway to making them all equal. */
const EVENING = 0.25;
/** Rarity is a logarithm; this turns it back into about the share of skills that use a word. */
const RARITY_FALLOFF = 7;

/** Makes a table of word vectors that stands in for the model. */
export async function distil(
  embedder: Embedder,
  onProgress?: (done: number, total: number) => void,
): Promise<Distilled> {
  const scale = scaleOf(await embedder.embed(PROBES.flat()));
  if (!separates(scale)) {
    throw new ActivatorError(
      'invalid-input',
      'This model does not tell related texts from unrelated ones. Choose one that was trained for sentence similarity.',
    );
  }
  const words = vocabularyOf(embedder);
  const vectors = await embedder.embed(words, onProgress);
  // Much of a lone word's vector says only that it is a lone word. That part lies in the mean and the widest axes.
  const mean = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) addScaled(mean, vector, 1 / vectors.length);
  for (const vector of vectors) addScaled(vector, mean, -1);
  const axes = principalAxes(vectors, ROW_WIDTH).map(({ axis, variance }) =>
    axis.map((value) => (variance > 0 ? value / variance ** EVENING : 0)),
  );
  const reduced = vectors.map((vector) => unit(Float32Array.from(axes, (axis) => dot(axis, vector))));
  const common = commonDirection(words, reduced);
  const rows = new Uint8Array(words.length * ROW_BYTES);
  for (const [i, vector] of reduced.entries()) {
    addScaled(vector, common, -dot(vector, common));
    rows.set(packRow(vector), i * ROW_BYTES);
  }
  return { checksum: embedder.checksum, width: mean.length, scale, words, rows };
}

/** Where the words that most skills use point. Left in, it would bring any long text close to any skill. */
function commonDirection(words: string[], vectors: Float32Array[]): Float32Array {
  const sum = new Float32Array(ROW_WIDTH);
  for (const [i, word] of words.entries())
    addScaled(sum, vectors[i] as Float32Array, Math.exp(-RARITY_FALLOFF * factsOf(termOf(word)).rarity));
  return unit(sum);
}

/** One word for each term: the model's own words, then the jargon of public skills, which it spells from pieces. */
function vocabularyOf(embedder: Embedder): string[] {
  const byTerm = new Map<string, string>();
  for (const token of embedder.vocabulary()) {
    const word = token.toLowerCase();
    const term = wordsOf(token)[0] === word && !/^\d+$/.test(word) ? termOf(word) : '';
    if (term && !byTerm.has(term) && byTerm.size < MOST_MODEL_WORDS) byTerm.set(term, word);
  }
  for (const term of listedTerms()) {
    if (/^[.a-z]./.test(term) && termOf(term) === term && !byTerm.has(term)) byTerm.set(term, term);
  }
  return [...byTerm.values()];
}
