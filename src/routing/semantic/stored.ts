import { unpackRow } from '../../catalog/vectors/rows.js';
import type { Scale } from '../../catalog/vectors/types.js';
import type { Vector } from '../../models/embedding/vector.js';
import type { Table } from '../store/table.js';

/** A skill has a vector in each of two spaces: that of the word table, and that of the full model. */
export type Space = 'words' | 'model';

export interface About {
  model: string;
  /** The vectors file that the word table came from. */
  path: string;
  checksum: string;
  scales: Record<Space, Scale>;
  /** The model knows more words than its table had room for. */
  abridged: boolean;
}

export const MEANING_KEY = {
  about: '#meaning',
  /** A byte for each number, skill after skill, each padded to whole words. */
  vectors: (space: Space) => `#vectors ${space}`,
  /** The length of each of those. 0 stands for a skill that has none. */
  lengths: (space: Space) => `#lengths ${space}`,
  row: (term: string) => `#row ${term}`,
} as const;

/** The compiled vectors. Each word has a record of its own, so that a message reads only its own. */
export class StoredMeaning {
  private constructor(
    private readonly table: Table,
    readonly about: About,
  ) {}

  static in(table: Table): StoredMeaning | undefined {
    const about = table.text(MEANING_KEY.about);
    return about === undefined ? undefined : new StoredMeaning(table, JSON.parse(about));
  }

  row(term: string): Float32Array | undefined {
    const words = this.table.words(MEANING_KEY.row(term));
    return words && unpackRow(new Uint8Array(words.buffer, words.byteOffset, words.byteLength));
  }

  /** Sets unit vectors against the skills: 0 is as close as an unrelated request, and 1 as a related one. */
  gauge(space: Space): (vector: Vector, skill: number) => number | undefined {
    const packed = this.table.words(MEANING_KEY.vectors(space)) as Uint32Array;
    const sizes = this.table.words(MEANING_KEY.lengths(space)) as Uint32Array;
    const numbers = new Int8Array(packed.buffer, packed.byteOffset, packed.byteLength);
    const lengths = new Float32Array(sizes.buffer, sizes.byteOffset, sizes.length);
    const stride = numbers.length / lengths.length;
    const { unrelated, related } = this.about.scales[space];
    return (vector, skill) => {
      if (!lengths[skill]) return undefined;
      let sum = 0;
      for (let i = 0, at = skill * stride; i < vector.length; i++)
        sum += (vector[i] as number) * (numbers[at + i] as number);
      return (sum / (lengths[skill] as number) - unrelated) / (related - unrelated);
    };
  }
}
