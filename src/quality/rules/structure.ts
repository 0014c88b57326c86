import type { Document } from '../reading/document.js';
import type { Section } from '../reading/markdown.js';
import { quote } from '../reading/words.js';
import { referencesOf } from './references.js';
import { hitIf, instructions, type Rule, withoutQuotations } from './rule.js';

const PLACEHOLDER =
  /^(?:\W*(?:TODO|FIXME|TBD|XXX)\W*(?::|$)|\[(?:TODO|insert|placeholder)\b[^\]]*\]$|Lorem ipsum|Coming soon\W*$)|[.:] (?:TODO|FIXME):/;

function lineCount({ text }: Document): number {
  return text.trimEnd().split('\n').length;
}

/** Examples take many shapes, and no label: a block, a table, a quotation, or sentences with code or figures. */
export function hasExample({ counted, countedFences }: Document): boolean {
  const shown = counted.filter(
    ({ kind, code, prose }) => code.length > 0 || kind === 'row' || /["“«„「]|\d\d|\/\w+\//.test(prose),
  );
  const told = counted.some(
    ({ kind, prose, terms }) =>
      kind === 'quote' ||
      (/\b(?:examples?|e\.g|for instance|such as)\b/i.test(prose) && (kind === 'heading' || terms.size >= 2)),
  );
  return countedFences.length > 0 || shown.length >= 2 || told;
}

export function emptySections(sections: readonly Section[]): Section[] {
  return sections.filter(
    ({ level, lastLine }, index) => level > 1 && !lastLine && (sections[index + 1]?.level ?? 0) <= level,
  );
}

export const structureRules: Rule[] = [
  {
    id: 'no-sections',
    summary: 'Over 250 words under fewer than two headings',
    cure: 'Put a heading over each part, so that the agent can find it again.',
    costs: { structure: 12 },
    check({ counted, statements, skill }) {
      const words = counted.reduce((total, sentence) => total + sentence.words.length, 0);
      const headings = counted.filter(({ kind }) => kind === 'heading').length;
      const applies = words > 250 && headings < 2 && statements.length > 0 && !/^<\/\w[\w-]*>$/m.test(skill.body);
      return hitIf(applies, skill.bodyLine, `${words} words run on without sections.`);
    },
  },
  {
    id: 'no-example',
    summary: 'Nothing concrete: no code, table, quotation or example',
    cure: 'Show one real case: an input, and what should come of it.',
    costs: { structure: 10, efficiency: 15 },
    check: (document) => hitIf(!hasExample(document), document.skill.bodyLine, 'There is no worked example.'),
  },
  {
    id: 'long-file',
    summary: 'Over 500 lines, or over 300 with no detail moved to other files',
    cure: 'Move reference material to files beside this one, and link to them where they are needed.',
    costs: { structure: 6 },
    limit: 3,
    check(subject) {
      const lines = lineCount(subject);
      if (lines <= 300) return [];
      const discloses = referencesOf(subject).some(({ path }) => subject.exists?.(path) ?? true);
      if (lines > 500)
        return [{ line: 501, message: `The file has ${lines} lines; keep it under 500.`, share: lines / 300 }];
      return hitIf(!discloses, 301, `All ${lines} lines are loaded on every use.`);
    },
  },
  {
    id: 'empty-section',
    summary: 'A heading with nothing under it',
    cure: 'Fill the section, or remove its heading. If the next headings belong under it, give them one # more.',
    costs: { structure: 4, structure_prompt: 4 },
    limit: 4,
    check: ({ sections }) =>
      emptySections(sections).map(({ line, title }) => ({ line, message: `The section ${quote(title)} is empty.` })),
  },
  {
    id: 'empty-fence',
    summary: 'A code block with nothing in it',
    cure: 'Fill the block or remove it. If it was not meant, an earlier fence is left open.',
    costs: { structure: 4, structure_prompt: 4 },
    limit: 4,
    check: ({ fences }) =>
      fences.filter(({ code }) => !code.trim()).map(({ line }) => ({ line, message: 'This code block is empty.' })),
  },
  {
    id: 'placeholder',
    summary: 'A TODO or other placeholder outside examples',
    cure: 'Write the missing part, or remove the note.',
    costs: { structure: 6, structure_prompt: 6 },
    limit: 3,
    check: (document) =>
      instructions(document)
        .filter(({ prose }) => PLACEHOLDER.test(withoutQuotations(prose)))
        .map(({ line, text }) => ({ line, message: `${quote(text)} is unfinished.` })),
  },
];
