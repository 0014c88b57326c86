export type Vector = Float32Array | Int8Array;

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number);
  return sum;
}

export function addScaled(target: Float32Array, vector: Vector, scale: number): void {
  for (let i = 0; i < target.length; i++) (target[i] as number) += scale * (vector[i] as number);
}

/** The same direction at unit length. A vector of zeros stays one. */
export function unit(vector: Vector): Float32Array {
  const result = new Float32Array(vector.length);
  addScaled(result, vector, 1 / (Math.sqrt(dot(vector, vector)) || 1));
  return result;
}

/** The same direction in a byte for each number. */
export function quantised(vector: Vector): Int8Array {
  let largest = 0;
  for (const value of vector) largest = Math.max(largest, Math.abs(value));
  const result = new Int8Array(vector.length);
  for (let i = 0; i < vector.length; i++) result[i] = Math.round(((vector[i] as number) * 127) / largest);
  return result;
}
