import { defineConfig, type Options } from 'tsup';
import { sourceHash, writeNotices } from './scripts/build-steps.js';
import { commandBundle, lazyEntries } from './scripts/command-build.js';
import { playgroundEntry, playgroundPage } from './scripts/playground-build.js';

import wordNet from './src/quality/data/lexicon.json';

const library = {
  index: 'src/index.ts',
  quality: 'src/quality/index.ts',
  ab: 'src/ab/index.ts',
  optimize: 'src/optimize/index.ts',
};

const buildId = sourceHash();

// Libraries are bundled into lazy chunks: the install stays small, and a command loads only what it uses.
const common: Options = {
  target: 'node20',
  splitting: true,
  shims: true,
  clean: ['!**/*.d.{ts,cts}'],
  dts: { entry: library },
  external: ['@huggingface/transformers'],
  env: { ACTIVATOR_BUILD: buildId },
  esbuildOptions(options) {
    // The licences are collected in one file.
    options.legalComments = 'none';
    options.mainFields = ['module', 'main'];
    options.chunkNames = 'chunks/[name]-[hash]';
  },
};

export default defineConfig([
  {
    ...common,
    format: 'esm',
    // Not for CommonJS, where tsup's own rewriting of split chunks breaks on minified code.
    minifyWhitespace: true,
    entry: library,
    // yaml and fast-glob are CommonJS inside, and call require().
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
  },
  {
    ...common,
    format: 'cjs',
    entry: { ...library, ...lazyEntries, ...playgroundEntry, 'quality/worker': 'src/quality/threads/worker.ts' },
    esbuildPlugins: [
      writeNotices('dist/THIRD-PARTY-NOTICES.txt', `\n== WordNet ==\n\n${wordNet.notice}\n`),
      playgroundPage,
      commandBundle(buildId),
    ],
  },
]);
