import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { PoolSkill } from './pool.js';
import { amount, median, printTable } from './table.js';
import type { Costs } from './worker.js';

const CLI = resolve(import.meta.dirname, '../../dist/cli.cjs');
const COLD_RUNS = 41;

/** Writes `count` skills, going round the pool again under new names where it is too small. */
function writeSkills(folder: string, pool: PoolSkill[], count: number): string {
  for (let i = 0; i < count; i++) {
    const { name, text } = pool[i % pool.length] as PoolSkill;
    const round = Math.floor(i / pool.length);
    const copy = round > 0 ? `${name}-${round}` : name;
    mkdirSync(join(folder, copy), { recursive: true });
    writeFileSync(join(folder, copy, 'SKILL.md'), round > 0 ? text.replace(/^name:.*/m, `name: ${copy}`) : text);
  }
  return folder;
}

export function printSpeed(pool: PoolSkill[], messages: string[], scratch: string): void {
  const env = { HOME: join(scratch, 'home'), PATH: process.env.PATH };
  const node = (args: string[], cwd = scratch): { ms: number; stdout: string; stderr: string } => {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: 'utf8' });
    if (status !== 0) throw new Error(stderr);
    return { ms: performance.now() - start, stdout, stderr };
  };
  const project = (count: number): string =>
    resolve(writeSkills(join(scratch, `${count}`, 'skills'), pool, count), '..');
  const [small, large, huge] = [project(100), project(3000), project(30_000)];
  const probe = join(scratch, 'probe.cjs');
  writeFileSync(probe, "process.on('exit', () => console.error(process.resourceUsage().maxRSS / 1024));");

  const cold = (cwd: string): { ms: number; bare: number; megabytes: number } => {
    const route = (i: number): string[] => [CLI, '--json', messages[i] as string];
    node(route(0), cwd);
    // The two alternate, so that a busy moment falls on both.
    const runs = Array.from({ length: COLD_RUNS }, (_, i) => [node(route(i), cwd).ms, node(['-e', '0']).ms] as const);
    const megabytes = Number(node(['--require', probe, ...route(0)], cwd).stderr);
    return { ms: median(runs.map(([ms]) => ms)), bare: median(runs.map(([, bare]) => bare)), megabytes };
  };
  const messagesFile = join(scratch, 'messages.json');
  writeFileSync(messagesFile, JSON.stringify(messages));
  const costs = (system: string, cwd: string): Costs => {
    return JSON.parse(
      node([...process.execArgv, join(import.meta.dirname, 'worker.ts'), system, join(cwd, 'skills'), messagesFile])
        .stdout,
    );
  };

  const starts = [cold(small), cold(large), cold(huge)] as const;
  const [ours, peer, tenfold] = [costs('ours', large), costs('minisearch', large), costs('ours', huge)];
  const tuned = costs('minisearch-remembering', large);
  const row = (work: string, value: number, against: string, other: number, unit = 'ms'): string[] => {
    return [work, amount(value, unit), `${against}: ${amount(other, unit)}`, `${(value / other).toFixed(2)}×`];
  };
  printTable(
    'Speed',
    ['work', 'ours', 'against', 'ratio'],
    [
      row('whole `activator --json`, 100 skills', starts[0].ms, '`node -e 0`', starts[0].bare),
      row(
        `the same, 3,000 skills (${Math.round(starts[1].megabytes)} MB)`,
        starts[1].ms,
        '`node -e 0`',
        starts[1].bare,
      ),
      row('`router.suggest`, 3,000 skills', ours.suggestMs, 'MiniSearch', peer.suggestMs),
      row('building from 3,000 files', ours.buildMs, 'MiniSearch', peer.buildMs),
      row('the same', ours.buildMs, 'MiniSearch remembering stems', tuned.buildMs),
      row('memory for that', ours.megabytes, 'MiniSearch', peer.megabytes, 'MB'),
      row('whole `activator --json`, 30,000 skills', starts[2].ms, '3,000', starts[1].ms),
      row('`router.suggest`, 30,000 skills', tenfold.suggestMs, '3,000', ours.suggestMs),
      row('building from 30,000 files', tenfold.buildMs, '3,000', ours.buildMs),
      row('memory for that', tenfold.megabytes, '3,000', ours.megabytes, 'MB'),
      row('a message of 1 MB', ours.longMs[1] as number, '100 KB', ours.longMs[0] as number),
    ],
  );
}
