// Times the whole hook, as a host runs it, beside a bare Node process.
// Usage: npm run build && npx tsx bench/hosts/main.ts DATA_DIR
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { type PoolSkill, readPool } from '../routing/pool.js';

const CLI = resolve('dist/cli.cjs');
const RUNS = 41;
const PROMPT = 'Review this pull request for security problems before I merge it';

const [data] = process.argv.slice(2);
if (!data) throw new Error('Name the benchmark data folder.');
const pool = readPool(data);
console.table([100, 3000].map((size) => measure(pool.slice(0, size))));

function measure(skills: PoolSkill[]): Record<string, string | number> {
  const root = mkdtempSync(join(tmpdir(), 'activator-bench-'));
  const [home, cwd] = [join(root, 'home'), join(root, 'project')];
  mkdirSync(join(cwd, '.git'), { recursive: true });
  for (const { name, text } of skills) {
    mkdirSync(join(cwd, '.claude/skills', name), { recursive: true });
    writeFileSync(join(cwd, '.claude/skills', name, 'SKILL.md'), text);
  }
  const run = (program: string, args: string[], input = '') =>
    execFileSync(program, args, { cwd, input, env: { HOME: home }, stdio: 'pipe' });
  run(process.execPath, [CLI, 'install', 'claude']);
  const { command } = JSON.parse(readFileSync(join(home, '.claude/settings.json'), 'utf8')).hooks.UserPromptSubmit[0]
    .hooks[0];

  // A new conversation each time, so that any hint is given and recorded.
  let conversations = 0;
  const payload = () => JSON.stringify({ session_id: `bench-${conversations++}`, cwd, prompt: PROMPT });
  const [bare = 0, suggest = 0, hook = 0] = medians([
    () => run(process.execPath, ['-e', '0']),
    () => run(process.execPath, [CLI, '--json', '--host', 'claude', PROMPT]),
    () => run('/bin/sh', ['-c', command], payload()),
  ]);
  rmSync(root, { recursive: true });
  const ratio = (time: number) => `${(time / bare).toFixed(2)}x`;
  return {
    skills: skills.length,
    'node -e 0 (ms)': Math.round(bare),
    'activator --json': ratio(suggest),
    hook: ratio(hook),
  };
}

/** Takes turns among the jobs, so that a change in the machine's load falls on all of them alike. */
function medians(jobs: (() => unknown)[]): number[] {
  const rounds = Array.from({ length: RUNS }, () =>
    jobs.map((job) => {
      const start = performance.now();
      job();
      return performance.now() - start;
    }),
  );
  return jobs.map((_, index) => rounds.map((round) => round[index] ?? 0).sort((a, b) => a - b)[RUNS >> 1] ?? 0);
}
