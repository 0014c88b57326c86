import { quote } from '../reading/words.js';
import { instructions, type Rule } from './rule.js';

const HEDGE =
  /\b(?:you (?:might|may) (?:want|wish|like) to|you could (?:try|maybe|perhaps|possibly)|(?:maybe|perhaps) (?:try|use|run|consider|add|check)|it (?:might|may) be (?:a good idea|worth|helpful|useful) to|feel free to)\b/i;
const UNNAMED =
  /^(?:then |now |just )?(?:run|execute|open|edit|install|configure|call) (?:the|that|this) (?:(?:appropriate|relevant|right|necessary|usual) )?(?:script|command|file|tool|config|thing)s?(?: as needed| first| now)?\.?$/i;
const BARE_PRONOUN =
  /^(?:it|they|them|that|those) (?:is|are|should|must|will|can|needs?|does|has|have)\b|^(?:run|do|fix|check|use|update|install|delete) (?:it|that|them|this)\.$/i;

export const clarityRules: Rule[] = [
  {
    id: 'vague-reference',
    summary: 'An order to run or open "the script" or "the file", in a section that names none',
    cure: 'Give the command or the path.',
    costs: { clarity: 10 },
    limit: 3,
    check(document) {
      const naming = new Set(
        [
          ...document.countedFences,
          ...document.counted.filter(({ code, prose }) => code.length > 0 || /\w[./]\w/.test(prose)),
        ].map(({ section }) => section),
      );
      return instructions(document)
        .filter(({ prose, section }) => UNNAMED.test(prose) && !naming.has(section))
        .map(({ line, text }) => ({ line, message: `${quote(text)} does not say which.` }));
    },
  },
  {
    id: 'ambiguous-pronoun',
    summary: 'A section that opens with a pronoun, under a heading that names nothing',
    cure: 'Name the thing.',
    costs: { clarity: 6 },
    limit: 3,
    check: ({ statements }) =>
      statements
        .filter(({ kind, prose }, index) => {
          const before = statements[index - 1];
          const opens = !before || (before.kind === 'heading' && before.terms.size === 0);
          return opens && kind !== 'heading' && kind !== 'quote' && BARE_PRONOUN.test(prose);
        })
        .map(({ line, text }) => ({ line, message: `${quote(text)} refers to nothing before it.` })),
  },
  {
    id: 'incomplete-instruction',
    summary: 'A file or section that ends on a colon',
    cure: 'Add the command or the list that the sentence announces.',
    costs: { clarity: 10 },
    limit: 3,
    check: ({ statements, sections }) =>
      statements
        .filter(({ kind, text, line, section }, index) => {
          if (kind === 'heading' || kind === 'row' || !/[:：]$/.test(text)) return false;
          const [own, next] = [sections[section], sections[section + 1]];
          const last = own?.lastLine === line && statements[index + 1]?.section !== section;
          // The sections that follow may be what it announces, unless it announces a command.
          return (
            last &&
            (!next || (next.level <= own.level && /\b(?:run|execute|command|install)\b[^,]{0,30}:$/i.test(text)))
          );
        })
        .map(({ line, text }) => ({ line, message: `Nothing follows ${quote(text)}` })),
  },
  {
    id: 'hedging',
    summary: 'An instruction that may or may not be one',
    cure: 'Say what to do, or under which condition.',
    costs: { clarity: 4, efficiency: 1 },
    limit: 5,
    check: (document) =>
      instructions(document)
        .filter(({ prose }) => HEDGE.test(prose) && !/\b(?:if|when|for)\b|["“”]/i.test(prose))
        .map(({ line, text }) => ({ line, message: `${quote(text)} leaves the agent to guess whether to act.` })),
  },
];
