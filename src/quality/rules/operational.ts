import type { Document } from '../reading/document.js';
import type { ShellCommand } from '../reading/shell.js';
import type { Statement } from '../reading/statements.js';
import { wordSet } from '../reading/word-lists.js';
import { hitIf, type Rule } from './rule.js';

type Family = 'setup' | 'build' | 'test';

const TOOLS: Record<Family, ReadonlySet<string>> = {
  setup: wordSet('pre-commit corepack nvm virtualenv asdf mise direnv'),
  build: wordSet(
    'vite webpack rollup esbuild tsup tsc next cmake ninja gcc clang msbuild xcodebuild uvicorn mkdocs sphinx-build hugo',
  ),
  test: wordSet(
    'pytest tox nox jest vitest mocha playwright cypress eslint biome prettier ruff black flake8 mypy pyright rspec rubocop phpunit ctest golangci-lint shellcheck coverage unittest',
  ),
};
const RUNNERS =
  wordSet(`npm pnpm yarn bun deno npx bunx uv uvx pip pip3 pipenv poetry pdm hatch conda python python3 cargo go make just task rake mvn mvnw
  gradle gradlew dotnet bundle composer mix swift flutter dart bazel zig sbt stack cabal docker docker-compose brew apt apt-get turbo nx bash sh`);
const VERBS: [Family, RegExp][] = [
  ['test', /(?:^|[/:_.-])(?:tests?|spec|lint|check|typecheck|fmt|format|clippy|vet|verify|e2e|analyze)(?:$|[:_.-])/],
  ['setup', /(?:^|[/:_.-])(?:install|i|ci|sync|setup|bootstrap|restore|venv|deps|download|tidy|fetch|get)(?:$|[:_.-])/],
  ['build', /(?:^|[/:_.-])(?:build|compile|package|assemble|dist|dev|start|serve|up|all)(?:$|[:_.-])/],
];

function familyOf({ words, place }: ShellCommand): Family | undefined {
  const [path = '', ...rest] = words;
  const tool = path.replace(/^.*\//, '');
  if (rest.some((word) => /^(?:--version|--help|-h|-V|the|a|sure|to|your)$/.test(word))) return undefined;
  const ofTool = (name: string) => (Object.keys(TOOLS) as Family[]).find((family) => TOOLS[family].has(name));
  const ofVerb = (name: string) => VERBS.find(([, pattern]) => pattern.test(name))?.[0];
  if (!RUNNERS.has(tool))
    return rest.includes('--noEmit') ? 'test' : (ofTool(tool) ?? (path.includes('/') ? ofVerb(tool) : undefined));
  const names = rest.filter((word) => !word.startsWith('-')).slice(0, 4);
  if (names.length === 0)
    return place === 'inline' ? undefined : tool === 'make' ? 'build' : tool === 'yarn' ? 'setup' : undefined;
  return (
    names.map((name) => ofTool(name) ?? ofVerb(name)).find(Boolean) ??
    (names[0] === 'run' && names[1] ? 'build' : undefined)
  );
}

function commandRule(family: Family, what: string): Rule {
  return {
    id: `no-${family}-command`,
    summary: `AGENTS.md gives no command to ${what}`,
    cure: `Give the exact command to ${what}, in backticks or a shell block.`,
    costs: { operational_coverage: 20 },
    check: ({ commands }) =>
      hitIf(!commands.some((command) => familyOf(command) === family), 1, `There is no command to ${what}.`),
  };
}

const NORMATIVE =
  /\b(?:must|should|always|never|do not|don't|avoid|prefer|use|keep|only|requires?|required|run|follow|include|add|ensure|no|not)\b/i;

/** An identifier, path, flag, command or tool. A plain word in backticks is none of them. */
function isConcrete({ code, prose }: Statement): boolean {
  return (
    code.some((span) => /[\W_]|[a-z][A-Z]/.test(span) || TOOLS.test.has(span)) ||
    /\w[/_]\w|\w\.[a-z]{2,4}\b|\b[A-Z]?[a-z]+[A-Z]\w|\b[A-Z]{2,}[a-z]/.test(prose)
  );
}

/** The titles of the sections that lay down rules in concrete terms, each with those of the sections around it. */
function directiveTitles({ counted, sections, english }: Document): string[] {
  const bodies = new Map<number, Statement[]>();
  for (const statement of counted) {
    if (statement.kind !== 'heading')
      (bodies.get(statement.section) ?? bodies.set(statement.section, []).get(statement.section))?.push(statement);
  }
  const trail: string[] = [];
  return sections.flatMap(({ level, title }, index) => {
    trail.length = level;
    trail[level] = level > 1 ? title : '';
    const body = bodies.get(index) ?? [];
    return body.some(isConcrete) && (english ? body.some(({ prose }) => NORMATIVE.test(prose)) : body.length >= 2)
      ? [trail.join(' ')]
      : [];
  });
}

/** Headings in other languages cannot be read, so there the `rank`th section of concrete rules stands in. */
function directiveRule(id: string, what: string, heading: RegExp, cost: number, rank: number): Rule {
  return {
    id,
    summary: `AGENTS.md has no section of concrete rules on ${what}`,
    cure: `Add a section on ${what} that names real identifiers, paths or commands.`,
    costs: { operational_coverage: cost },
    check(document) {
      const titles = directiveTitles(document);
      const present = document.english ? titles.some((title) => heading.test(title)) : titles.length >= rank;
      return hitIf(!present, 1, `No section gives concrete rules on ${what}.`);
    },
  };
}

export const operationalRules: Rule[] = [
  commandRule('setup', 'set the project up'),
  commandRule('build', 'build or start the project'),
  commandRule('test', 'test or lint the project'),
  directiveRule(
    'no-code-style',
    'code style',
    /style|convention|format|naming|lint|standards|quality|guidelines|patterns/i,
    15,
    1,
  ),
  directiveRule(
    'no-gotchas',
    'pitfalls',
    /gotcha|pitfall|caveat|warning|trouble|known|important|mistake|secur|safety|boundar|\bnotes?\b|avoid|don't|never|mandatory|constraint/i,
    15,
    2,
  ),
  directiveRule(
    'no-change-rules',
    'commits and pull requests',
    /\bPRs?\b|pull request|commit|contribut|branch|review|\bgit\b/i,
    10,
    3,
  ),
];
