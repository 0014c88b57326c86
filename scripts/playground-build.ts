import type { Options } from 'tsup';
import { writeNotices } from './build-steps.js';

type Plugin = NonNullable<Options['esbuildPlugins']>[number];

const PAGE = 'src/playground/page';
const OUT = 'dist/playground';

/** The playground's worker thread. It is built with the command, and shares its chunks. */
export const playgroundEntry = { 'playground/worker': 'src/playground/worker/main.ts' };

/** Bundles the page for the browser. As a step of the command's build, it runs after dist has been cleaned. */
export const playgroundPage: Plugin = {
  name: 'playground-page',
  setup(build) {
    build.onEnd(async () => {
      await build.esbuild.build({
        entryPoints: {
          index: `${PAGE}/index.html`,
          icon: `${PAGE}/icon.svg`,
          page: `${PAGE}/main.tsx`,
        },
        outdir: OUT,
        loader: { '.html': 'copy', '.svg': 'copy' },
        bundle: true,
        minify: true,
        format: 'esm',
        target: ['chrome123', 'firefox121', 'safari17.5'],
        plugins: [writeNotices(`${OUT}/THIRD-PARTY-NOTICES.txt`)],
      });
    });
  },
};
