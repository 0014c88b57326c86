import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** The living descendants of a process, including those that left its group by starting a session of their own. */
export function descendantsOf(pid: number): number[] {
  const pairs = processRows().map((row) => row.trim().split(/\s+/).map(Number));
  const family = [pid];
  for (const member of family) {
    for (const [child, parent] of pairs) if (child && parent === member && !family.includes(child)) family.push(child);
  }
  return family.slice(1);
}

/** "PID PARENT" for each process. A minimal Linux has /proc but no ps. */
function processRows(): string[] {
  try {
    if (process.platform === 'linux')
      return readdirSync('/proc')
        .filter((name) => /^\d+$/.test(name))
        .map(procRow);
    return spawnSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).stdout.split('\n');
  } catch {
    return [];
  }
}

function procRow(pid: string): string {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    return `${pid} ${stat.slice(stat.lastIndexOf(')')).split(' ')[2]}`;
  } catch {
    return '';
  }
}
