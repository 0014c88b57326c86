import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import glob from 'fast-glob';
import type { Options } from 'tsup';

type Plugin = NonNullable<Options['esbuildPlugins']>[number];

/**
 * A hook starts a process for every prompt, and Node pays for each file that it loads. So the command is one file
 * that holds all that a warm start needs. Every other dynamic import in it leads out to the split build.
 */
const WARM = ['src/cli/commands/routing/suggest.ts', 'src/cli/commands/integrations/hook.ts'].map((path) =>
  resolve(path),
);

const sourceOf = (folder: string, specifier: string): string => resolve(folder, specifier.replace(/\.js$/, '.ts'));
const entryName = (source: string): string =>
  `lazy/${relative('src', source).replace(/\.ts$/, '').replace(/[\\/]/g, '-')}`;

/** An entry of the split build for each module that is imported dynamically, so that it has a name to be found by. */
export const lazyEntries: Record<string, string> = Object.fromEntries(
  glob
    .sync('src/**/*.ts')
    .flatMap((file) =>
      [...readFileSync(file, 'utf8').matchAll(/\bimport\('(\.[^']+)'\)/g)].map(([, path = '']) =>
        sourceOf(dirname(file), path),
      ),
    )
    .filter((source) => !WARM.includes(source))
    .map((source) => [entryName(source), relative('.', source).replaceAll('\\', '/')]),
);

const leaveColdModulesOut: Plugin = {
  name: 'leave-cold-modules-out',
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      const source = sourceOf(resolveDir, path);
      return kind === 'dynamic-import' && !WARM.includes(source)
        ? { path: `./${entryName(source)}.cjs`, external: true }
        : undefined;
    });
  },
};

/**
 * Puts each word table in a text file that is read at its first use. Inside the command, every start would decode a
 * table as source and check it again as cached code, and most messages need only one of them.
 */
const wordTablesApart: Plugin = {
  name: 'word-tables-apart',
  setup(build) {
    build.onLoad({ filter: /src[\\/]text[\\/]data[\\/][\w-]+\.json$/ }, ({ path }) => {
      const { rows } = JSON.parse(readFileSync(path, 'utf8')) as { rows: string };
      const file = `tables/${basename(path, '.json')}.txt`;
      mkdirSync('dist/tables', { recursive: true });
      writeFileSync(`dist/${file}`, rows);
      const contents = `
        import { readFileSync } from 'node:fs';
        import { join } from 'node:path';
        let rows;
        export default { get rows() { return (rows ??= readFileSync(join(__filename, '../${file}'), 'utf8')); } };`;
      return { contents, loader: 'js' };
    });
  },
};

/** Bundles the command and its launcher. As a step of the split build, it runs after dist has been cleaned. */
export function commandBundle(buildId: string): Plugin {
  return {
    name: 'command-bundle',
    setup(build) {
      build.onEnd(async () => {
        await build.esbuild.build({
          entryPoints: { cli: 'src/cli/launch.ts', main: 'src/cli/main.ts' },
          outdir: 'dist',
          outExtension: { '.js': '.cjs' },
          minifyWhitespace: true,
          bundle: true,
          platform: 'node',
          // Node starts CommonJS faster than a module, and import() would start the module loader after all.
          format: 'cjs',
          supported: { 'dynamic-import': false },
          target: 'node20',
          mainFields: ['module', 'main'],
          define: { 'process.env.ACTIVATOR_BUILD': JSON.stringify(buildId), 'import.meta.url': '__filename' },
          plugins: [leaveColdModulesOut, wordTablesApart],
        });
      });
    },
  };
}
