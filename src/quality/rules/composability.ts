import { CUES } from '../reading/cues.js';
import type { Document } from '../reading/document.js';
import { isStep } from '../reading/shell.js';
import { wordSet } from '../reading/word-lists.js';
import { quote, termsIn } from '../reading/words.js';
import { dealsWith, type Hit, hitIf, type Rule } from './rule.js';

/** What a shell provides, a developer's machine has, or a language brings with it. */
const COMMON_TOOLS = wordSet(`
  alias awk basename bash break brew bun bunx cargo case cat cd chmod chown comm continue cp curl cut date declare df diff dirname
  do docker done du echo elif else esac eval exit export false fi file find for function git go grep gunzip gzip head hostname
  if java kill less ln local ls lsof make man mkdir mapfile mktemp mv node npm npx open paste pip pip3 pnpm popd printf ps pushd pwd python
  python3 read return rm rmdir scp sed seq set sh shift sleep sort source ssh stat tail tar tee test then touch tr trap true uname uniq
  unset until unzip uv wait watch wc wget which while whoami xargs yarn zcat zip apt apt-get dnf yum systemctl openssl rsync
  dotnet gofmt gradle javac mvn rustc
`);
const GENERIC_NAMES = wordSet(
  'skill my-skill new-skill helper helpers util utils tool tools misc main default common general assistant',
);
const PERSONAL_PATH = /(?<![\w.:/])(?:\/Users\/|\/home\/|[A-Z]:\\Users\\)([a-z][\w.-]{1,30})[\\/]/i;
const STAND_IN =
  /^(?:your.*|.*user.*|me|you|name|example|foo|alice|bob|jane|john|agent|dev|app|node|ubuntu|admin|runner|deploy|shared|public|linuxbrew|vscode|jovyan|coder|pi|git)$/i;

/** A rule that something is never dealt with. Only English is judged so, and only in files that others build on. */
function absence(cue: RegExp, message: string, applies: (document: Document) => boolean): Rule['check'] {
  return (document) =>
    hitIf(document.english && applies(document) && !dealsWith(document, cue), document.skill.bodyLine, message);
}

const isSkill = ({ format }: Document): boolean => format === 'skill.md' || format === 'unknown';

function shellLines({ commands }: Document, pattern: RegExp, message: string): Hit[] {
  return commands
    .filter(({ place, words }) => place === 'shell' && pattern.test(words.join(' ')))
    .slice(0, 3)
    .map(({ line }) => ({ line, message }));
}

export const composabilityRules: Rule[] = [
  {
    id: 'no-scope',
    summary: 'A description with nothing on when the skill applies',
    cure: 'Add to the description the situations in which to use it.',
    costs: { composability: 9 },
    check(document) {
      const { summary, format, skill } = document;
      const line = skill.keyLines.get('description');
      const english = document.english && summary.every(({ text }) => !/[^\P{L}a-z]/iu.test(text));
      // In a run of keywords, only a label such as "Triggers" says anything.
      const stated = summary.some(
        ({ terms, prose, words, padding }) =>
          terms.size > 0 && CUES.scope.test(padding === 'keywords' ? (words[0] ?? '') : prose),
      );
      const applies = format === 'skill.md' && english && line !== undefined && !stated;
      return hitIf(applies, line ?? 1, 'The description says what the skill does, but not when to use it.');
    },
  },
  {
    id: 'no-boundary',
    summary: 'Nothing on where the task ends, or who takes over',
    cure: 'Name a nearby task that this is not for, and what to use then.',
    costs: { composability: 9 },
    check: absence(
      CUES.boundary,
      'Nothing says what this is not for, or where to hand off.',
      (document) => isSkill(document) || document.format === 'system_prompt',
    ),
  },
  {
    id: 'no-outcome',
    summary: 'Nothing on what comes out',
    cure: 'Say what the agent starts from, and what it should hand back.',
    costs: { composability: 15 },
    check: absence(
      CUES.output,
      'Nothing says what the result should be.',
      (document) => isSkill(document) && document.countedFences.length === 0,
    ),
  },
  {
    id: 'no-failure-path',
    summary: 'Commands to run, and nothing on what to do when one fails',
    cure: 'Say what to do when a step fails or a tool is missing.',
    costs: { composability: 12 },
    check: absence(
      CUES.failure,
      'Nothing says what to do when a command fails.',
      (document) =>
        isSkill(document) &&
        document.commands.filter(isStep).length >= 3 &&
        !document.countedFences.some(({ code }) => /\b(?:catch|except|error|retry|fallback|rollback)/i.test(code)),
    ),
  },
  {
    id: 'undeclared-tool',
    summary: 'An uncommon program that is run, in a file that lists no requirements',
    cure: 'List it as a requirement, with its version and what to do without it.',
    costs: { composability: 4 },
    limit: 3,
    check(document) {
      const firsts = new Map<string, number>();
      for (const { place, words, line } of document.commands) {
        const [tool = ''] = words;
        const isCall =
          place === 'shell' &&
          /^[a-z][a-z0-9-]{1,30}$/.test(tool) &&
          words.some((word) => /^--?[a-z]/i.test(word)) &&
          !/\w\.$/.test(words.at(-1) ?? '');
        if (isCall && !COMMON_TOOLS.has(tool) && !firsts.has(tool)) firsts.set(tool, line);
      }
      if (firsts.size === 0) return [];

      // One package may bring programs of any name.
      if (/\b(?:install|command -v|prerequisites|requirements|compatibility)/i.test(document.text)) return [];
      const known =
        `${JSON.stringify(document.skill.frontmatter)} ${document.counted.map(({ text }) => text).join(' ')}`.toLowerCase();
      return [...firsts]
        .slice(0, 50)
        .filter(([tool]) => !known.includes(tool.slice(0, 4)) && termsIn(tool).size > 0)
        .map(([tool, line]) => ({ line, message: `${tool} is run here, but nothing says that it is needed.` }));
    },
  },
  {
    id: 'global-state',
    summary: 'A command that changes settings or packages for the whole machine',
    cure: 'Keep the change within the project, or have the agent ask first.',
    costs: { composability: 6 },
    limit: 2,
    check: (document) =>
      shellLines(
        document,
        /^git config --(?:global|system) [\w.]+ |^(?:npm|pnpm|bun) (?:install|i|add) (?:\S+ )?(?:-g|--global)\b|^yarn global add|--break-system-packages/,
        'This changes the machine for every other project too.',
      ),
  },
  {
    id: 'not-repeatable',
    summary: 'A command that appends to a settings file each time that it runs',
    cure: 'Check for the line before appending it.',
    costs: { composability: 6 },
    limit: 2,
    check: (document) =>
      /\bgrep -\w*q/.test(document.text)
        ? []
        : shellLines(
            document,
            /^(?:echo|printf|cat)\b.*>> ?\S*(?:rc|profile|\.gitignore|\.env|\.conf|\/hosts|\/fstab)$/,
            'A second run adds the same line again.',
          ),
  },
  {
    id: 'personal-path',
    summary: "A path in one person's home folder",
    cure: 'Use a path relative to the project or the skill, or one that starts with ~.',
    costs: { composability: 10 },
    limit: 2,
    check({ statements, commands }) {
      const lines = [
        ...statements,
        ...commands
          .filter(({ place }) => place === 'shell')
          .map(({ line, words }) => ({ line, text: words.join(' ') })),
      ];
      return lines.flatMap(({ line, text }) => {
        const [path, user] = PERSONAL_PATH.exec(/["“]/.test(text) ? '' : text) ?? [];
        return path && user && !STAND_IN.test(user)
          ? [{ line, message: `${quote(path)} exists on one machine only.` }]
          : [];
      });
    },
  },
  {
    id: 'unpinned-version',
    summary: 'A command that runs whichever version is the latest',
    cure: 'Name the version that the instructions were written for.',
    costs: { composability: 3 },
    severity: 'info',
    check: (document) =>
      shellLines(
        document,
        /@latest\b|^docker (?:run|pull) .*\/\S+:latest\b/,
        'What this runs will change while the instructions do not.',
      ).slice(0, 1),
  },
  {
    id: 'name-clash',
    summary: 'A name that a sibling has too, or that any skill might have',
    cure: 'Give the skill a name that says what it is for.',
    costs: { composability: 15 },
    check({ format, name, skill, hasNamesake }) {
      if (format !== 'skill.md') return [];
      const line = skill.keyLines.get('name') ?? 1;
      if (GENERIC_NAMES.has(name)) return [{ line, message: `${quote(name)} is a name that any skill might have.` }];
      return hitIf(
        hasNamesake(),
        line,
        `A sibling folder's skill is called ${quote(name)} too, and hosts keep only one.`,
      );
    },
  },
];
