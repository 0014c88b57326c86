import { dot, unit } from '../../models/embedding/vector.js';

/** A word's vector takes four bits a number, which keeps more of its meaning than half as many whole bytes do. */
export const ROW_WIDTH = 256;
export const ROW_BYTES = ROW_WIDTH / 2;

/** An English vocabulary is well under this, with the jargon added. A multilingual one keeps its commonest words. */
export const MOST_MODEL_WORDS = 60_000;

const MIDDLE = 7.5;
/** In standard deviations: the step at which 16 even levels lose least of a normal distribution. */
const STEP = 0.335;

export function packRow(vector: Float32Array): Uint8Array {
  const step = STEP * Math.sqrt(dot(vector, vector) / ROW_WIDTH) || 1;
  const level = (i: number): number => Math.max(0, Math.min(15, Math.round((vector[i] as number) / step + MIDDLE)));
  return Uint8Array.from({ length: ROW_BYTES }, (_, i) => level(2 * i) | (level(2 * i + 1) << 4));
}

/** At unit length. */
export function unpackRow(row: Uint8Array): Float32Array {
  const vector = new Float32Array(ROW_WIDTH);
  for (let i = 0; i < ROW_BYTES; i++) {
    vector[2 * i] = ((row[i] as number) & 15) - MIDDLE;
    vector[2 * i + 1] = ((row[i] as number) >> 4) - MIDDLE;
  }
  return unit(vector);
}
