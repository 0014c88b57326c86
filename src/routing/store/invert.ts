import { fragmentsOf, termOf } from '../../text/terms.js';
import { eachWord } from '../../text/words.js';
import { FIELDS, type FieldLengths, type FieldTexts } from './fields.js';
import { pack } from './postings.js';

/** BM25's k1: the weighted count at which a term reaches half its full strength. */
const SATURATION = 1;
/** Below 1, this lifts a single mention in a long body, which BM25 alone leaves near zero. */
const LIFT = 0.6;
const NO_TERM = -1;

/** Builds the inverted index. Terms become numbers at first sight, so that each word costs one map lookup. */
export class Inverter {
  private readonly byWord = new Map<string, number>();
  private readonly byTerm = new Map<string, number>();
  private readonly terms: string[] = [];
  private readonly followers: (Map<number, number> | undefined)[] = [];
  private readonly fragments: (number[] | undefined)[] = [];
  /** Per term, for the skill being added. */
  private readonly counts: number[] = [];
  private readonly places: number[] = [];
  /** Term, posting, term, posting… */
  private entries = new Uint32Array(1024);
  private used = 0;

  /** Skills must come in order. Returns the length in terms of each field. */
  add(skill: number, texts: FieldTexts): FieldLengths {
    const lengths: Record<string, number> = {};
    const touched: number[] = [];
    for (const [name, { place, weight, usualLength, dilution, pairs }] of Object.entries(FIELDS)) {
      const { ids, length } = this.read(texts[name as keyof FieldTexts], pairs);
      lengths[name] = length;
      const each = weight / (1 - dilution + (dilution * length) / usualLength);
      for (const id of ids) {
        if (this.places[id] === 0) touched.push(id);
        this.places[id] = (this.places[id] as number) | place;
        this.counts[id] = (this.counts[id] as number) + each;
      }
    }
    this.reserve(2 * touched.length);
    for (const id of touched) {
      const count = this.counts[id] as number;
      this.entries[this.used++] = id;
      this.entries[this.used++] = pack(skill, this.places[id] as number, (count / (count + SATURATION)) ** LIFT);
      this.counts[id] = this.places[id] = 0;
    }
    return lengths as FieldLengths;
  }

  /** Each term, or pair of terms with a space between, and its postings. */
  *postings(): Generator<[string, Uint32Array]> {
    const ends = new Uint32Array(this.terms.length + 1);
    for (let i = 0; i < this.used; i += 2) (ends[(this.entries[i] as number) + 1] as number)++;
    for (let id = 1; id < ends.length; id++) (ends[id] as number) += ends[id - 1] as number;
    const sorted = new Uint32Array(this.used / 2);
    for (let i = 0; i < this.used; i += 2)
      sorted[(ends[this.entries[i] as number] as number)++] = this.entries[i + 1] as number;
    for (const [id, term] of this.terms.entries()) yield [term, sorted.subarray(ends[id - 1] ?? 0, ends[id])];
  }

  private read(lines: string[], pairs: boolean): { ids: number[]; length: number } {
    const ids: number[] = [];
    let length = 0;
    let previous = NO_TERM;
    const visit = (word: string): void => {
      const id = this.byWord.get(word) ?? this.learn(word);
      if (id === NO_TERM) return;
      ids.push(id);
      length++;
      for (const fragment of this.fragments[id] as number[]) ids.push(fragment);
      if (pairs && previous !== NO_TERM) ids.push(this.pair(previous, id));
      previous = id;
    };
    for (const line of lines) {
      previous = NO_TERM;
      eachWord(line, visit);
    }
    return { ids, length };
  }

  private learn(word: string): number {
    const term = termOf(word);
    const id = term ? this.idOf(term) : NO_TERM;
    if (term) this.fragments[id] ??= fragmentsOf(term).map((fragment) => this.idOf(fragment));
    this.byWord.set(word, id);
    return id;
  }

  private idOf(term: string): number {
    const id = this.byTerm.get(term) ?? this.newTerm(term);
    this.byTerm.set(term, id);
    return id;
  }

  private pair(first: number, second: number): number {
    this.followers[first] ??= new Map();
    const followers = this.followers[first];
    let id = followers.get(second);
    if (id === undefined) {
      id = this.newTerm(`${this.terms[first]} ${this.terms[second]}`);
      followers.set(second, id);
    }
    return id;
  }

  private newTerm(term: string): number {
    this.counts.push(0);
    this.places.push(0);
    this.followers.push(undefined);
    this.fragments.push(undefined);
    return this.terms.push(term) - 1;
  }

  private reserve(more: number): void {
    if (this.used + more <= this.entries.length) return;
    const larger = new Uint32Array(2 * (this.used + more));
    larger.set(this.entries);
    this.entries = larger;
  }
}
