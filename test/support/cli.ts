import { join } from 'node:path';
import { execa } from 'execa';
import { folderWith, ROOT } from './files.js';

export const CLI = join(ROOT, 'dist/cli.cjs');

/** Runs the built command, by default in an empty folder. */
export async function activator(
  args: string[],
  options: { cwd?: string; input?: string | Buffer; env?: Record<string, string> } = {},
) {
  const { cwd = folderWith(), input = '', env } = options;
  const { exitCode, stdout, stderr } = await execa(process.execPath, [CLI, ...args], {
    cwd,
    input,
    env,
    reject: false,
  });
  return { code: exitCode, stdout, stderr, json: () => JSON.parse(stdout) };
}
