import { seededRandom } from '../../base/random.js';
import { addScaled, dot, unit } from '../../models/embedding/vector.js';

const ROUNDS = 10;
const MOST_SAMPLES = 8000;
/** A direction that keeps less than this of its length, once the earlier axes are taken out, holds only rounding. */
const EXHAUSTED = 1e-4;

/** The directions in which centred vectors vary most, with the variance in each. Those beyond their rank are zero. */
export function principalAxes(vectors: Float32Array[], count: number): { axis: Float32Array; variance: number }[] {
  const width = vectors[0]?.length ?? 0;
  const sample = vectors.filter((_, i) => i % Math.ceil(vectors.length / MOST_SAMPLES) === 0);
  const covariance = Array.from({ length: width }, () => new Float32Array(width));
  for (const vector of sample)
    for (const [i, row] of covariance.entries()) addScaled(row, vector, (vector[i] as number) / sample.length);
  const stretched = (axis: Float32Array): Float32Array => Float32Array.from(covariance, (row) => dot(row, axis));

  // Orthogonal iteration. Axes of like variance stay mixed, which does no harm, as they are scaled alike.
  const random = seededRandom(1);
  let axes: Float32Array[] = Array.from({ length: count }, () =>
    Float32Array.from({ length: width }, () => random() - 0.5),
  );
  for (let round = 0; round < ROUNDS; round++) axes = orthonormal(axes.map(stretched));
  return axes.map((axis) => ({ axis, variance: dot(axis, stretched(axis)) }));
}

function orthonormal(vectors: Float32Array[]): Float32Array[] {
  const done: Float32Array[] = [];
  for (const vector of vectors) {
    const rest = unit(vector);
    for (const other of done) addScaled(rest, other, -dot(rest, other));
    done.push(Math.sqrt(dot(rest, rest)) < EXHAUSTED ? rest.fill(0) : unit(rest));
  }
  return done;
}
