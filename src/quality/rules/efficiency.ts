import { wordsOf } from '../../text/words.js';
import { tokenBudget } from '../formats.js';
import { CUES } from '../reading/cues.js';
import { isStep } from '../reading/shell.js';
import type { Statement } from '../reading/statements.js';
import { quote } from '../reading/words.js';
import { dealsWith, hitIf, type Rule } from './rule.js';

/** Parallel sections rightly repeat their lead-ins, parameters and short items, and a checklist repeats the steps. */
function isNeedlessRepeat({ original, text, prose, section, kind }: Statement): boolean {
  if (!original || /^[`[]|[:：]$|:\/\/|^\w+: /.test(text)) return false;
  const long = wordsOf(prose).length >= (kind === 'item' ? 14 : 10);
  return long || (original.section === section && /^[^\d`]*[.!。]$/.test(text));
}

export const efficiencyRules: Rule[] = [
  {
    id: 'over-budget',
    summary: "More tokens than the format's budget; the cost is per budget exceeded",
    cure: 'Cut what the agent knows already, and move detail to files that it reads only when it needs them.',
    costs: { efficiency: 20 },
    limit: 3,
    check({ text, format }) {
      const { tokens, budget } = tokenBudget(text, format);
      const line = text.slice(0, 4 * budget).split('\n').length;
      return hitIf(
        tokens > budget,
        line,
        `About ${tokens} tokens; the budget of ${budget} runs out here.`,
        tokens / budget - 1,
      );
    },
  },
  {
    id: 'filler',
    summary: 'Advice that would fit any file',
    cure: 'Say what to do in this task, or delete the sentence.',
    costs: { efficiency: 3 },
    limit: 8,
    check({ statements, counted }) {
      // As the opening of a real instruction, it is only a way of speaking.
      const real = new Set(counted.map(({ block }) => block));
      return statements
        .filter(({ padding, block }) => padding === 'filler' && !real.has(block))
        .map(({ line, text }) => ({ line, message: `${quote(text)} tells the agent nothing, and was discounted.` }));
    },
  },
  {
    id: 'repeated-instruction',
    summary: 'A sentence that repeats, or nearly repeats, an earlier one',
    cure: 'Say it once, where it applies.',
    costs: { efficiency: 2 },
    limit: 10,
    check: ({ statements, sections }) =>
      statements
        .filter(
          (one) =>
            isNeedlessRepeat(one) && !/^(?:references|sources|bibliography)$/i.test(sections[one.section]?.title ?? ''),
        )
        .map(({ line, text, original }) => ({
          line,
          message: `${quote(text)} repeats line ${original?.line}, and was discounted.`,
        })),
  },
  {
    id: 'keyword-line',
    summary: 'A line of keywords in the body',
    cure: 'Delete it. Hosts choose a skill by its description, before they read the body.',
    costs: { efficiency: 5 },
    limit: 4,
    check: ({ statements }) =>
      statements
        .filter(({ padding }) => padding === 'keywords')
        .map(({ line, text }) => ({ line, message: `${quote(text)} is a run of keywords, and was discounted.` })),
  },
  {
    id: 'hidden-comment',
    summary: 'An HTML comment of twelve words or more',
    cure: 'Delete it, or make it visible: it costs tokens, and reviewers of the rendered page miss it.',
    costs: { efficiency: 2 },
    limit: 5,
    check: ({ comments }) =>
      comments
        .filter(({ text }) => wordsOf(text).length >= 12)
        .map(({ line }) => ({ line, message: 'The words of this comment were discounted.' })),
  },
  {
    id: 'no-reasons',
    summary: 'Many instructions and not one reason',
    cure: 'Say why, where a rule is not obvious: the agent can then apply it to cases that you did not foresee.',
    costs: { efficiency: 5 },
    severity: 'info',
    check(document) {
      const applies = document.english && document.counted.length >= 20 && !dealsWith(document, CUES.reason);
      return hitIf(applies, document.skill.bodyLine, 'No instruction comes with its reason.');
    },
  },
  {
    id: 'no-verification',
    summary: 'Commands to run, and no way to tell that they worked',
    cure: 'Add the command or the observation that shows success.',
    costs: { efficiency: 6 },
    check(document) {
      const commands = document.commands.filter(isStep);
      const checks = /\b(?:verif|validat|check|test|status|assert|expect|doctor|lint|health|logs|diff\b)|--version/i;
      const applies =
        document.english &&
        commands.length >= 3 &&
        !dealsWith(document, CUES.check) &&
        !document.countedFences.some(({ code }) => checks.test(code));
      return hitIf(applies, commands[0]?.line ?? 1, 'Nothing says how to check the result of these commands.');
    },
  },
];
