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
export function writeNotices(file: string): Plugin {
  return {
    name: 'third-party-notices',
    setup(build) {
      build.initialOptions.metafile = true;
      build.onEnd(({ metafile }) => {
        const inputs = Object.keys(metafile?.inputs ?? {});
        const packages = inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, [...new Set(packages)].sort().map(notice).join('\n\n'));
      });
    },
  };
}

function notice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((entry) => /^(licen[cs]e|notice)/i.test(entry))
    .map((entry) => readFileSync(join(folder, entry), 'utf8').trim());
  return [`== ${name} ${version} (${license}) ==`, ...texts].join('\n\n');
}
