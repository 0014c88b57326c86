import { FIELDS, type Field, type FieldLengths, type FieldTexts } from './fields.js';
import { WordList } from './numbers.js';
import { pack } from './postings.js';
import type { TableWriter } from './table-writer.js';
import { Vocabulary } from './vocabulary.js';

/** BM25's k1: the weighted count at which a term reaches half its full strength. */
const SATURATION = 1;
/** Below 1, this lifts a single mention in a long body, which BM25 alone leaves near zero. */
const LIFT = 0.6;
/** Counts are kept as whole numbers of this size. */
const UNIT = 2 ** -16;

/** Builds the inverted index. */
export class Inverter {
  private readonly vocabulary = new Vocabulary();
  /** Per term, for the skill being added: its weighted count, then its places. */
  private readonly tallies = new WordList();
  private readonly touched = new WordList();
  private readonly terms = new WordList();
  private readonly pairs = new WordList();
  /** Term, posting, term, posting… */
  private readonly entries = new WordList();

  /** Skills must come in order. Returns the length in terms of each field. */
  add(skill: number, texts: FieldTexts): FieldLengths {
    const { touched, entries } = this;
    touched.length = 0;
    const lengths = Object.entries(FIELDS).map(([name, field]) => [
      name,
      this.addField(texts[name as keyof FieldTexts], field),
    ]);
    // A fragment is used as much as the words that it is part of, together.
    for (let i = 0, words = touched.length; i < words; i++) {
      const id = touched.words[i] as number;
      if (this.vocabulary.isPair(id)) continue;
      for (const fragment of this.vocabulary.fragmentsOf(id)) {
        this.tally(fragment, this.tallies.words[2 * id] as number, this.tallies.words[2 * id + 1] as number);
      }
    }
    const tallies = this.tallies.words;
    for (let i = 0; i < touched.length; i++) {
      const id = touched.words[i] as number;
      const count = (tallies[2 * id] as number) * UNIT;
      entries.push(id);
      entries.push(pack(skill, tallies[2 * id + 1] as number, (count / (count + SATURATION)) ** LIFT));
      tallies[2 * id] = tallies[2 * id + 1] = 0;
    }
    return Object.fromEntries(lengths);
  }

  /** Writes each term's postings, sorted by counting. */
  writeTo(table: TableWriter): void {
    const { words, length } = this.entries;
    const ends = new Uint32Array(this.vocabulary.size + 1);
    for (let i = 0; i < length; i += 2) (ends[(words[i] as number) + 1] as number)++;
    for (let id = 1; id < ends.length; id++) (ends[id] as number) += ends[id - 1] as number;
    const sorted = new Uint32Array(length / 2);
    for (let i = 0; i < length; i += 2) sorted[(ends[words[i] as number] as number)++] = words[i + 1] as number;
    for (let id = 0; id < this.vocabulary.size; id++) {
      table.addWords(this.vocabulary.textOf(id), sorted, id > 0 ? (ends[id - 1] as number) : 0, ends[id] as number);
    }
  }

  private addField(lines: string[], { place, weight, usualLength, dilution, pairs: paired }: Field): number {
    const { terms, pairs, vocabulary } = this;
    terms.length = pairs.length = 0;
    for (const line of lines) {
      const start = terms.length;
      vocabulary.read(line, terms);
      for (let i = start + 1; paired && i < terms.length; i++) {
        pairs.push(vocabulary.pairOf(terms.words[i - 1] as number, terms.words[i] as number));
      }
    }
    const each = Math.ceil(weight / (1 - dilution + (dilution * terms.length) / usualLength) / UNIT);
    for (const { words, length } of [terms, pairs])
      for (let i = 0; i < length; i++) this.tally(words[i] as number, each, place);
    return terms.length;
  }

  private tally(id: number, count: number, places: number): void {
    if (2 * id + 2 > this.tallies.words.length) this.tallies.reserve(2 * id + 2);
    const tallies = this.tallies.words;
    if (tallies[2 * id + 1] === 0) this.touched.push(id);
    (tallies[2 * id] as number) += count;
    (tallies[2 * id + 1] as number) |= places;
  }
}
