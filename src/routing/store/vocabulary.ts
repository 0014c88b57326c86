import { fragmentsOf, termOf } from '../../text/terms.js';
import { eachWord, normalise } from '../../text/words.js';
import { ABSENT, PairMap, WordList } from './numbers.js';

const NO_TERM = -1;
const SPACE = 32;
const DOT = 46;

/** Per ASCII code: a letter or digit in lower case, 0 for what parts words, and -1 for a mark that may belong to one. */
const ASCII = Int8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[a-z\d]/i.test(character) ? character.toLowerCase().charCodeAt(0) : /['+#]/.test(character) ? -1 : 0;
});

/** Numbers the terms of a collection, their fragments and their pairs. */
export class Vocabulary {
  /** Two words per number: a pair's two terms, or `NO_TERM` and a position in `texts`. */
  private readonly entries = new WordList();
  private readonly texts: string[] = [];
  private readonly byTerm = new Map<string, number>();
  private readonly byHash = new PairMap();
  private readonly pairs = new PairMap();
  /** By position in `texts`. */
  private readonly fragments: (number[] | undefined)[] = [];

  get size(): number {
    return this.entries.length / 2;
  }

  isPair(id: number): boolean {
    return ((this.entries.words[2 * id] as number) | 0) !== NO_TERM;
  }

  /** The term, or the two with a space between. */
  textOf(id: number): string {
    const first = this.entries.words[2 * id] as number;
    const second = this.entries.words[2 * id + 1] as number;
    return this.isPair(id) ? `${this.textOf(first)} ${this.textOf(second)}` : (this.texts[second] as string);
  }

  fragmentsOf(id: number): number[] {
    const at = this.entries.words[2 * id + 1] as number;
    this.fragments[at] ??= fragmentsOf(this.textOf(id)).map((fragment) => this.idOf(fragment));
    return this.fragments[at];
  }

  pairOf(first: number, second: number): number {
    let id = this.pairs.get(first, second);
    if (id === ABSENT) {
      id = this.enter(first, second);
      this.pairs.add(first, second, id);
    }
    return id;
  }

  /**
   * Appends the numbers of `termsOf(text)`. This loop is most of a build, so a plain ASCII word is recognised by its
   * hash without becoming a string; anything else goes to the tokeniser, up to the next space.
   */
  read(text: string, ids: WordList): void {
    for (let at = 0; at < text.length; at++) {
      const start = at;
      let first = 0x811c9dc5 | 0;
      let second = 0;
      let kind = 0;
      for (; at < text.length; at++) {
        const code = text.charCodeAt(at);
        kind = code < 128 ? (ASCII[code] as number) : -1;
        if (kind <= 0) break;
        first = Math.imul(first ^ kind, 0x01000193);
        second = (Math.imul(second, 0x2545f491) + kind) | 0;
      }
      const afterDot = start > 0 && text.charCodeAt(start - 1) === DOT;
      if (kind < 0 || (afterDot && at - start === 3)) {
        while (at < text.length && text.charCodeAt(at) !== SPACE) at++;
        this.readSlowly(
          text.slice(afterDot ? Math.max(0, start - 2) : start, at),
          afterDot ? Math.min(2, start) : 0,
          ids,
        );
      } else if (at > start) {
        let id = this.byHash.get(first, second);
        if (id === ABSENT) {
          id = this.idOf(termOf(text.slice(start, at).toLowerCase()));
          this.byHash.add(first, second, id);
        }
        if (id !== NO_TERM) ids.push(id);
      }
    }
  }

  /** The first `context` characters have been read already; they only tell ".net" from a domain. */
  private readSlowly(text: string, context: number, ids: WordList): void {
    eachWord(normalise(text), (word, _, end) => {
      const id = end > context ? this.idOf(termOf(word)) : NO_TERM;
      if (id !== NO_TERM) ids.push(id);
    });
  }

  private idOf(term: string): number {
    let id = term ? this.byTerm.get(term) : NO_TERM;
    if (id === undefined) {
      id = this.enter(NO_TERM, this.texts.push(term) - 1);
      this.byTerm.set(term, id);
      this.fragments.push(undefined);
    }
    return id;
  }

  private enter(first: number, second: number): number {
    this.entries.push(first);
    this.entries.push(second);
    return this.size - 1;
  }
}
