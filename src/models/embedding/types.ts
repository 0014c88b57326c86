/** A model that turns text into vectors, so that texts of like meaning lie close together. */
export interface Embedder {
  /** Of its weights and its tokenizer. A name can come to stand for another model; this cannot. */
  readonly checksum: string;
  /** One vector of unit length for each text. */
  embed(texts: readonly string[], onProgress?: (done: number, total: number) => void): Promise<Float32Array[]>;
  /** The entries of its vocabulary that can stand alone, the commonest first. */
  vocabulary(): string[];
}

/** The part of @huggingface/transformers that we use. It is an optional peer, so its own types may be absent. */
export interface Runtime {
  env: { remoteHost: string };
  AutoTokenizer: { from_pretrained(model: string, options: object): Promise<Tokenizer> };
  AutoModel: { from_pretrained(model: string, options: object): Promise<Network> };
}

export interface Tokenizer {
  (texts: string[], options: object): object;
  encode(text: string): number[];
  get_vocab(): Map<string, number>;
}

export type Network = (inputs: object) => Promise<Record<string, { data: Float32Array; dims: number[] } | undefined>>;
