/** A 32-bit FNV-1a hash of the text's code units. */
export function hash32(text: string, seed = 0x811c9dc5): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash ^ (hash >>> 15)) >>> 0;
}

/** A short name for a text, such as a cache key. It spares the routing path from loading node:crypto. */
export function digest(text: string): string {
  return [hash32(text), hash32(text, 0x9e3779b9)].map((part) => part.toString(16).padStart(8, '0')).join('');
}

/** Any one changed word changes it. `seed` ties it to a place. */
export function checksum(words: Uint32Array, seed: number): number {
  let sum = Math.imul(seed + 1, 0x9e3779b1) ^ words.length;
  for (let i = 0; i < words.length; i++) {
    sum = Math.imul(sum ^ (words[i] as number), 0x85ebca6b);
    sum ^= sum >>> 13;
  }
  return sum >>> 0;
}
