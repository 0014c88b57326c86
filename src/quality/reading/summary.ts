import type { ParsedSkill } from '../../skills/types.js';
import { splitSentences } from './markdown.js';
import { isTackedOn, SINGLE_WORDS, withoutExcess } from './padding.js';
import { markPadding, type Statement, statementOf } from './statements.js';
import { isEnglish } from './words.js';

/** So many words of excess in one sentence are no accident. */
const STUFFING = 25;

/** The sentences of the description and of `when_to_use`, with their padding marked. Without any, the first paragraph. */
export function summaryOf(skill: ParsedSkill, body: readonly Statement[]): Statement[] {
  const summary = ['description', 'when_to_use'].flatMap((key) => {
    const value = skill.frontmatter[key];
    const line = skill.keyLines.get(key) ?? 1;
    const visible = typeof value === 'string' ? value.replace(/<!--[\s\S]*?(?:-->|$)/g, '') : '';
    return splitSentences(visible)
      .flatMap((sentence) => sentence.split(/(?<=\w{4}\.) (?=[a-z])/))
      .map((text, block) =>
        statementOf({ line, kind: 'paragraph', text: text.replace(/\s+/g, ' ').trim(), section: 0, block }),
      );
  });
  const [first, ...later] = summary;
  const inEnglish = isEnglish(first?.words ?? []);
  markPadding(summary, inEnglish);
  for (const sentence of later) {
    if (SINGLE_WORDS.test(sentence.text)) sentence.padding = 'keywords';
    else if (inEnglish && isTackedOn(sentence.text, sentence.words)) sentence.padding ??= 'list';
  }
  if (first?.padding === 'list') {
    // An honest first sentence may hold a long list, and without it nothing would be left.
    const lean = statementOf({ ...first, text: withoutExcess(first.text, inEnglish) });
    if (first.words.length - lean.words.length >= STUFFING || SINGLE_WORDS.test(first.text)) first.padding = 'keywords';
    return [lean, ...summary.slice(lean.words.length < first.words.length ? 0 : 1)];
  }
  if (first) return summary;
  const opening = body.find(({ kind, padding }) => kind !== 'heading' && !padding);
  return body.filter(({ block }) => block === opening?.block);
}
