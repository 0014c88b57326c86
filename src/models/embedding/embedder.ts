import { ActivatorError, messageOf } from '../../base/errors.js';
import { centred } from './centre.js';
import { inspectModel } from './files.js';
import { loadRuntime } from './runtime.js';
import type { Embedder, Network, Tokenizer } from './types.js';
import { addScaled, unit } from './vector.js';

/** Sentence models are trained on short texts, and the cost grows faster than the length. */
const MOST = { tokens: 128, characters: 2000 };
/**
 * Only texts as short as a word are run together. A quantised model scales its numbers by the whole batch, so a
 * sentence's vector would depend a little on its neighbours, and the batch would save little.
 */
const BATCH = { texts: 64, longest: 6 };

/** Loads a model that is on this machine, and has the `expected` checksum if one is given. It never uses the network. */
export async function loadEmbedder(model: string, expected?: string): Promise<Embedder> {
  const { AutoModel, AutoTokenizer } = loadRuntime();
  const { folder, dtype, checksum } = inspectModel(model, expected);
  // One thread: the inputs are small, and a router should not take over its host's machine.
  const options = { local_files_only: true, dtype, session_options: { intraOpNumThreads: 1, interOpNumThreads: 1 } };
  try {
    const tokenizer = await AutoTokenizer.from_pretrained(folder, options);
    return await centred(embedderOf(tokenizer, await AutoModel.from_pretrained(folder, options), checksum));
  } catch (error) {
    throw new ActivatorError(
      'unavailable',
      `${folder} does not load as a text embedding model (${messageOf(error)}). If it is damaged, delete it and fetch it again.`,
      { cause: error },
    );
  }
}

function embedderOf(tokenizer: Tokenizer, network: Network, checksum: string): Embedder {
  const run = async (texts: string[]): Promise<Float32Array[]> => {
    const output = await network(tokenizer(texts, { padding: true, truncation: true, max_length: MOST.tokens }));
    const pooled = output.sentence_embedding ?? output.last_hidden_state ?? output.token_embeddings;
    if (!pooled) throw new Error('it gives no hidden states');
    const width = pooled.dims.at(-1) as number;
    const each = pooled.data.length / texts.length;
    return texts.map((_, text) => {
      const sum = new Float32Array(width);
      for (let at = text * each; at < (text + 1) * each; at += width)
        addScaled(sum, pooled.data.subarray(at, at + width), 1);
      return unit(sum);
    });
  };
  return {
    checksum,
    async embed(whole, onProgress) {
      const texts = whole.map((text) => text.slice(0, MOST.characters));
      const vectors: Float32Array[] = new Array(texts.length);
      let done = 0;
      for (const batch of batchesOf(texts.map((text) => tokenizer.encode(text).length))) {
        const results = await run(batch.map((position) => texts[position] as string));
        for (const [i, position] of batch.entries()) vectors[position] = results[i] as Float32Array;
        done += batch.length;
        onProgress?.(done, texts.length);
      }
      return vectors;
    },
    vocabulary() {
      const tokens = [...tokenizer.get_vocab()].sort((a, b) => a[1] - b[1]).map(([token]) => token);
      // SentencePiece and BPE mark the start of a word; WordPiece marks the rest. Unspaced scripts have no mark.
      const marksStarts = tokens.some((token) => /^[▁Ġ]./.test(token));
      return tokens
        .filter((token) => (marksStarts ? /^[▁Ġ\u3040-\u9fff]/.test(token) : !token.startsWith('##')))
        .map((token) => token.replace(/^[▁Ġ]/, ''));
    },
  };
}

/** Groups positions by length in tokens, so that no text is padded. */
function batchesOf(lengths: number[]): number[][] {
  const batches: number[][] = [];
  const open = new Map<number, number[]>();
  for (const [position, length] of lengths.entries()) {
    const batch = open.get(length);
    if (batch && length <= BATCH.longest && batch.length < BATCH.texts) batch.push(position);
    else open.set(length, batches[batches.push([position]) - 1] as number[]);
  }
  return batches;
}
