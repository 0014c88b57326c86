import { dot } from '../../src/models/embedding/vector.js';
import { type Answerer, answererOf } from '../../src/routing/eval/evaluate.js';
import type { Weights } from '../../src/routing/model/word-model.js';
import { settingsOf } from '../../src/routing/options.js';
import { StoreRouter } from '../../src/routing/router.js';
import type { Sense } from '../../src/routing/semantic/meaning.js';
import type { Collection } from '../routing/data.js';
import { heldOut, ours, type System, weightsWithout } from '../routing/systems.js';
import { type Approach, approachesFor, messagesOf } from './approaches.js';
import type { Embeddings } from './embeddings.js';
import expansion from './fitted/expansion.json';
import model from './fitted/model.json';
import words from './fitted/words.json';

const LEFT_OUT: Record<Approach, Record<string, Partial<Weights>>> = { words, model, expansion };
const COSINE_THRESHOLDS = [0.3, 0.4];

/** Each approach with the weights that were fitted without the collection, beside words alone and the plain model. */
export async function semanticSystems(
  collections: Collection[],
  embeddings: Embeddings,
): Promise<Record<string, System>> {
  const { senses, compile } = await approachesFor(collections, embeddings);
  const by =
    (approach: Approach): System =>
    async (collection) => {
      const weights = LEFT_OUT[approach][collection.name];
      const sense: Sense = (...given) => {
        const meaning = senses[approach](...given);
        return meaning && { ...meaning, weights: weights ?? meaning.weights };
      };
      const store = await compile(collection.catalog);
      const settings = { ...settingsOf({}), weights: weightsWithout(collection), sense };
      return answererOf(new StoreRouter(store, settings), new StoreRouter(store, { ...settings, threshold: 0 }));
    };
  const plain = COSINE_THRESHOLDS.map((threshold): [string, System] => [
    `the model alone, cosine over ${threshold}`,
    (collection) => byCosine(collection, embeddings, threshold),
  ]);
  return {
    'word vectors (`suggest`, the hook)': by('words'),
    'full model (`suggestAsync`, MCP)': by('model'),
    'related words (not shipped)': by('expansion'),
    'words alone': heldOut,
    ...Object.fromEntries(plain),
  };
}

/** The usual way to use such a model: embed each name and description, and take the three nearest to the message. */
async function byCosine(collection: Collection, embeddings: Embeddings, threshold: number): Promise<Answerer> {
  const skills = collection.catalog.skills.filter(({ manual }) => !manual);
  const vectors = await embeddings.embed(skills.map(({ name, description }) => `${name}: ${description}`));
  await embeddings.embed(messagesOf(collection));
  const nearest = (message: string) => {
    const vector = embeddings.known(message);
    return skills
      .map(({ name, id, path }, i) => ({ skill: name, id, path, cosine: dot(vector, vectors[i] as Float32Array) }))
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, 3);
  };
  return {
    skills: ours(collection.catalog, {}).skills,
    suggest: (message) => nearest(message).filter(({ cosine }) => cosine > threshold),
    top: (message) => nearest(message)[0],
  };
}
