import { setTimeout as sleep } from 'node:timers/promises';
import { ActivatorError } from '../../../base/errors.js';
import { type GenerateResult, updateIndexes } from '../../../catalog/generate.js';
import type { VectorsResult } from '../../../catalog/vectors/update.js';
import { StampLog, unchanged } from '../../../skills/stamps.js';
import { defineCommand, JSON_FLAG } from '../../command.js';
import { inert, note, print, printJson } from '../../output.js';
import { clip, count, formatDiagnostic, progress, shortPath } from '../../terminal.js';
import { AI_FLAGS, enrichFrom } from './index-ai.js';
import { embedFrom, SEMANTIC_FLAGS } from './index-semantic.js';

type Result = GenerateResult & { vectors?: VectorsResult[] };

const isStale = ({ files, vectors = [] }: Result): boolean => [...files, ...vectors].some(({ stale }) => stale);

const MOST_DIAGNOSTICS = 20;
const WATCH_INTERVAL_MS = 300;

export const command = defineCommand({
  usage: 'index [DIR...] [flags]',
  description:
    "Crawls skill folders (default ./skills) and updates each one's INDEX.yaml, keeping hand edits and comments.",
  flags: {
    out: { type: 'string', short: 'o', value: 'FILE', help: 'write one index for all the folders, here' },
    check: { type: 'boolean', help: 'write nothing; exit 1 if the index is stale' },
    watch: { type: 'boolean', help: 'keep running, and follow edits' },
    skills: { type: 'string', multiple: true, value: 'DIR', help: 'another way to name a folder' },
    index: { type: 'string', value: 'FILE', help: 'the same as --out' },
    ...JSON_FLAG,
    ...SEMANTIC_FLAGS,
    ...AI_FLAGS,
  },
  args: [0, Number.POSITIVE_INFINITY],
  examples: [
    'activator index ./skills',
    'activator index ./skills --check',
    'activator index ./skills --semantic',
    'activator index ~/.claude/skills --watch',
  ],
  async run(flags, args) {
    if (flags.check && flags.watch)
      throw new ActivatorError('usage', '--check and --watch do not go together. Drop one.');
    const named = [...args, ...(flags.skills ?? [])];
    const enrich = await enrichFrom(flags);
    const embed = embedFrom(flags);
    const folders = named.length > 0 ? named : ['skills'];
    const update = async (log?: StampLog): Promise<Result> => {
      const options = {
        out: flags.out ?? flags.index,
        check: flags.check,
        onProgress: progress('Reading skills'),
        enrich,
        log,
      };
      const result = await updateIndexes(folders, options);
      const indexes = result.files.map(({ path }) => path);
      return embed ? { ...result, vectors: await embed(folders, indexes, options.out) } : result;
    };
    const show = (result: Result): void => (flags.json ? printJson(result) : report(result, flags.check));
    if (flags.watch) return watch(update, show);
    const result = await update();
    show(result);
    const modelFailed = result.diagnostics.some(({ code }) => code === 'ai-unavailable');
    return modelFailed || (flags.check && isStale(result)) ? 1 : 0;
  },
});

function report({ skills, diagnostics, files, vectors = [] }: Result, check = false): void {
  for (const diagnostic of diagnostics.slice(0, MOST_DIAGNOSTICS)) note(formatDiagnostic(diagnostic));
  if (diagnostics.length > MOST_DIAGNOSTICS)
    note(`…and ${diagnostics.length - MOST_DIAGNOSTICS} more; --json lists them all.`);
  for (const { path, stale, changed } of files) {
    const which = changed.length > 0 ? ` (${clip(changed.join(', '), 70)})` : '';
    if (!stale) print(`${shortPath(path)} is up to date.`);
    else
      print(
        check
          ? `${shortPath(path)} is stale${which}. Run "activator index" without --check.`
          : `Wrote ${shortPath(path)}${which}.`,
      );
  }
  for (const { path, stale, model, embedded } of vectors) {
    if (!stale) print(`${shortPath(path)} is up to date.`);
    else if (check) print(`${shortPath(path)} is stale. Run "activator index --semantic" without --check.`);
    else print(`Wrote ${shortPath(path)} (${count(embedded, 'skill')} embedded with ${inert(model)}).`);
  }
  print(`${count(skills, 'skill')} ${check ? 'checked' : 'indexed'}.`);
}

/** Polls the same stamps as the cache does, which sees through links and works on any file system. */
async function watch(update: (log: StampLog) => Promise<Result>, show: (result: Result) => void): Promise<never> {
  for (let first = true; ; first = false) {
    const log = new StampLog();
    try {
      const result = await update(log);
      if (first || isStale(result)) show(result);
      if (first) note('Watching for changes. Ctrl-C stops.');
    } catch (error) {
      if (first || !(error instanceof ActivatorError)) throw error;
      note(`activator: ${inert(error.message)}`);
    }
    const stamps = log.stamps();
    do await sleep(WATCH_INTERVAL_MS);
    while (stamps.paths.length > 0 && unchanged(stamps));
  }
}
