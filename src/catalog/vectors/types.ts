/** A model's mean cosine between a request and a skill that it has nothing to do with, and one that it needs. */
export interface Scale {
  unrelated: number;
  related: number;
}

/** What is worked out from a model once, whatever the skills. */
export interface Distilled {
  /** Of the model's files. */
  checksum: string;
  /** How many numbers the model's vectors have. */
  width: number;
  /** Of the model itself. */
  scale: Scale;
  words: string[];
  /** `ROW_BYTES` for each word. */
  rows: Uint8Array;
}

export interface SkillVector {
  /** Names the skill's name and description. While those stand, the vector is good enough to route on. */
  head: string;
  /** Names all the text that was embedded, to tell when to embed it again. */
  text: string;
  vector: Int8Array;
}

export interface Vectors extends Distilled {
  /** A name on Hugging Face, or an absolute path. */
  model: string;
  skills: SkillVector[];
}

export interface VectorsFile extends Vectors {
  path: string;
}
