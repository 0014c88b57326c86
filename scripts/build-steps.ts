import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import type { Options } from 'tsup';

type Plugin = NonNullable<Options['esbuildPlugins']>[number];

/** Identifies the source that a build came from, so that no build reads another's cache. */
export function sourceHash(): string {
  const hash = createHash('sha256');
  for (const file of glob.sync('src/**/*').sort()) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 12);
}

/** Bundling drops copyright headers, so this collects the licence of every bundled package. */
export function writeNotices(file: string, more = ''): Plugin {
  return {
    name: 'third-party-notices',
    setup(build) {
      build.initialOptions.metafile = true;
      build.onEnd(({ metafile }) => {
        const inputs = Object.keys(metafile?.inputs ?? {});
        const packages = inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, noticesOf([...new Set(packages)].sort()) + more);
      });
    },
  };
}

/** Packages that share a licence text are listed together. */
function noticesOf(folders: string[]): string {
  const byText = new Map<string, string[]>();
  for (const folder of folders) {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const text = readdirSync(folder)
      .filter((entry) => /^(licen[cs]e|notice)/i.test(entry))
      .map((entry) => readFileSync(join(folder, entry), 'utf8').trim())
      .join('\n\n');
    byText.set(text, [...(byText.get(text) ?? []), `== ${name} ${version} (${license}) ==`]);
  }
  return [...byText].map(([text, titles]) => `${titles.join('\n')}\n\n${text}\n`).join('\n');
}
