import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const ROOT = resolve(__dirname, '../..');
export const FIXTURES = join(ROOT, 'test/fixtures');

/** A new folder holding these files, removed when the test file ends. */
export function folderWith(files: Record<string, string | Buffer> = {}): string {
  const folder = mkdtempSync(join(process.env.TEST_SANDBOX!, 'folder-'));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function skillText(name: string, description: string, { frontmatter = '', body = '' } = {}): string {
  return `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n${frontmatter && `${frontmatter}\n`}---\n${body}\n`;
}
