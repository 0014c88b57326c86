/** A description, parted into what the skill is for and what it is not for. */
export interface Clauses {
  wanted: string[];
  unwanted: string[];
}

const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|etc))[.!?]["')]?\s+(?=[^a-z])|[。！？]|\n\s*(?:[-*]\s+|\n)|\n(?=[A-Z])/;

/** From here to the end of the sentence, the text says what the skill is not for. */
const EXCLUSION = new RegExp(
  [
    String.raw`\b(?:do(?:es)?\s+not|don't|doesn't|never|should\s+not|must\s+not)\s+(?:be\s+)?(?:use[d]?|trigger|invoke|activate|apply|load|cover|handle)\b`,
    String.raw`\bnot\s+(?:(?:intended|meant|suitable|designed|used|needed)\s+)?(?:for|when)\b`,
    String.raw`(?:^|[;(—]\s*)(?:not\s+(?!only|just)|skip\b|avoid\s+(?:for|when|if|using)|excludes?\b|out\s+of\s+scope)`,
    String.raw`\b(?:but\s+not|except\s+(?:for|when))\b`,
    '不适用|不要用|不用于|请勿|には使わない|には使用しない',
    String.raw`\bno\s+(?:usar|uses)\b|\bne\s+pas\s+utiliser\b|\bnicht\s+(?:für|verwenden)\b|\bnão\s+(?:use|usar)\b`,
  ].join('|'),
  'i',
);

/** A whole clause that sends the reader to another skill. */
const HAND_OFF =
  /\b(?:use|see|prefer|try)\b.{1,80}\binstead\b(?!\s+of)|^(?:for|if|to)\b.{3,200}\b(?:see|use|prefer)\s+(?!this\b|it\b|when\b)|(?:→|->)\s*see\b/i;

export function splitClauses(description: string): Clauses {
  const clauses: Clauses = { wanted: [], unwanted: [] };
  for (const sentence of description.split(SENTENCE_END)) {
    const text = sentence.replace(/\s+/g, ' ').trim();
    // A quoted trigger phrase may hold a "not" of its own.
    const unquoted = text.replace(/"[^"]*"|“[^”]*”/g, (quote) => '_'.repeat(quote.length));
    let cut = EXCLUSION.exec(unquoted)?.index ?? text.length;
    let start = 0;
    for (const part of unquoted.slice(0, cut).split(';')) {
      if (HAND_OFF.test(part.trim())) cut = Math.min(cut, start);
      start += part.length + 1;
    }
    if (text.slice(0, cut).trim()) clauses.wanted.push(text.slice(0, cut).trim());
    if (cut < text.length) clauses.unwanted.push(text.slice(cut));
  }
  return clauses;
}
