import { expect, test } from 'vitest';
import { seededRandom } from '../../src/base/random.js';
import { centred } from '../../src/models/embedding/centre.js';
import { addScaled, dot, unit } from '../../src/models/embedding/vector.js';

/** Every text gets a random direction, plus `shared` times one that all have. */
function modelWith(shared: number) {
  const random = seededRandom(1);
  const vector = () => {
    const own = unit(Float32Array.from({ length: 384 }, () => random() - 0.5));
    own[0] += shared;
    return unit(own);
  };
  return { checksum: '', vocabulary: () => [], embed: async (texts) => texts.map(vector) };
}

/** How much closer an unrelated text seems to a sum of passages than to one passage. */
async function drift(embedder) {
  const [message, ...passages] = await embedder.embed(Array(7).fill('text'));
  const sum = new Float32Array(384);
  for (const passage of passages) addScaled(sum, passage, 1);
  const alone = passages.reduce((total, passage) => total + dot(message, passage), 0) / passages.length;
  return (dot(message, unit(sum)) - alone) / (1 - alone);
}

test('a sum of passages is no closer to everything in a model whose texts all lie in a cone', async () => {
  expect(await drift(modelWith(1.8))).toBeGreaterThan(0.3);
  expect(await drift(await centred(modelWith(1.8)))).toBeLessThan(0.15);
});

test('any other model is left as it is', async () => {
  const model = modelWith(0.2);
  expect(await centred(model)).toBe(model);
});
