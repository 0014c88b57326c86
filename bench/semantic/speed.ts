import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { loadCatalog } from '../../src/catalog/load.js';
import { encodeVectors } from '../../src/catalog/vectors/file.js';
import { createRouter } from '../../src/index.js';
import type { PoolSkill } from '../routing/pool.js';
import { amount, median, printTable } from '../routing/table.js';
import type { Embeddings } from './embeddings.js';

const CLI = resolve(import.meta.dirname, '../../dist/cli.cjs');
const SIZES = [100, 1000];
const RUNS = 41;
const PROMPT = 'Review this pull request for security problems before I merge it';

/** Times the same skills with and without vectors. */
export async function printSpeed(pool: PoolSkill[], embeddings: Embeddings): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'activator-bench-'));
  const rows: string[][] = [];
  try {
    for (const size of SIZES) {
      const [plain, meant] = ['plain', 'meant'].map((kind) =>
        writeProject(join(root, `${kind}-${size}`), pool.slice(0, size)),
      ) as [string, string];
      const folder = join(meant, '.claude/skills');
      const path = join(folder, 'INDEX.vectors');
      const { skills } = loadCatalog({ roots: [{ path: folder, source: 'custom' }], overrides: [] });
      writeFileSync(path, encodeVectors(await embeddings.vectorsFor(skills), path));

      let conversations = 0;
      const hook = (cwd: string) => () => {
        const input = JSON.stringify({ session_id: `bench-${conversations++}`, cwd, prompt: PROMPT });
        execFileSync(process.execPath, [CLI, 'hook', '--host', 'claude'], { cwd, input, env: { HOME: root } });
      };
      const open = (cwd: string) => createRouter({ cwd, skills: ['.claude/skills'], cache: false });
      const [lexical, semantic] = [open(plain), open(meant)];
      for (const cwd of [plain, meant])
        execFileSync(process.execPath, [CLI, '--json', '--host', 'claude', PROMPT], { cwd, env: { HOME: root } });
      const row = async (work: string, before: () => unknown, after: () => unknown, runs = RUNS): Promise<void> => {
        const [a = 0, b = 0] = await medians([before, after], runs);
        rows.push([`${work}, ${size} skills`, amount(a), amount(b), `${(b / a).toFixed(2)}×`]);
      };
      await row('a cold hook', hook(plain), hook(meant));
      await row(
        '`suggest`',
        () => lexical.suggest(PROMPT),
        () => semantic.suggest(PROMPT),
      );
      await row(
        '`suggestAsync`',
        () => lexical.suggestAsync(PROMPT),
        () => semantic.suggestAsync(PROMPT),
      );
      await row(
        'compiling after an edit',
        () => open(plain),
        () => open(meant),
        5,
      );
      console.log(`INDEX.vectors for ${size} skills: ${(statSync(path).size / 2 ** 20).toFixed(1)} MB`);
    }
  } finally {
    rmSync(root, { recursive: true });
  }
  printTable('Speed', ['work', 'words alone', 'with meaning', 'ratio'], rows);
}

function writeProject(project: string, skills: PoolSkill[]): string {
  for (const { name, text } of skills) {
    mkdirSync(join(project, '.claude/skills', name), { recursive: true });
    writeFileSync(join(project, '.claude/skills', name, 'SKILL.md'), text);
  }
  return project;
}

/** The jobs take turns, so that a busy moment falls on all of them. */
async function medians(jobs: (() => unknown)[], runs: number): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [i, job] of jobs.entries()) {
      const start = performance.now();
      await job();
      times[i]?.push(performance.now() - start);
    }
  }
  return times.map(median);
}
