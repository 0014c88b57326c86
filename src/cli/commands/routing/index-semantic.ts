import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { isatty } from 'node:tty';
import { ActivatorError } from '../../../base/errors.js';
import { requireFolder } from '../../../base/read.js';
import { loadCatalog } from '../../../catalog/load.js';
import { vectorsPath } from '../../../catalog/vectors/file.js';
import { updateVectors, type VectorsResult } from '../../../catalog/vectors/update.js';
import { loadEmbedder } from '../../../models/embedding/embedder.js';
import { downloadModel, isHubName } from '../../../models/embedding/files.js';
import {
  adoptRuntime,
  embeddingFolder,
  findRuntime,
  installRuntime,
  RUNTIME,
} from '../../../models/embedding/runtime.js';
import type { Embedder } from '../../../models/embedding/types.js';
import { locate } from '../../../routing/places.js';
import type { FlagValues } from '../../command.js';
import { inert, note } from '../../output.js';
import { progress } from '../../terminal.js';

const SEMANTIC_ONLY_FLAGS = {
  'embedding-model': {
    type: 'string',
    value: 'NAME|DIR',
    help: 'with --semantic: a Hugging Face model with ONNX weights, or its folder',
  },
  yes: { type: 'boolean', short: 'y', help: 'with --semantic: install the embedding runtime without asking' },
} as const;

export const SEMANTIC_FLAGS = {
  semantic: { type: 'boolean', help: 'also write INDEX.vectors with a local embedding model, to match by meaning' },
  ...SEMANTIC_ONLY_FLAGS,
} as const;

/** Brings the vectors beside each index up to date with the skills in `folders`. */
type Embed = (folders: string[], indexes: string[], out: string | undefined) => Promise<VectorsResult[]>;

/** What writes the vectors, if the flags ask for them. */
export function embedFrom(flags: FlagValues<typeof SEMANTIC_FLAGS> & { check?: boolean }): Embed | undefined {
  if (!flags.semantic) {
    const stray = Object.keys(SEMANTIC_ONLY_FLAGS).find((name) => name in flags);
    if (stray) throw new ActivatorError('usage', `--${stray} does nothing without --semantic. Add that, or drop it.`);
    return undefined;
  }
  const named = flags['embedding-model'];
  const model = named === undefined || (isHubName(named) && !existsSync(named)) ? named : requireFolder(resolve(named));
  const loaded = new Map<string, Embedder>();
  const load = async (name: string): Promise<Embedder> => {
    const embedder = loaded.get(name) ?? (await setUp(name, flags.yes));
    loaded.set(name, embedder);
    return embedder;
  };
  return async (folders, indexes, out) => {
    // The skills as routing will see them, with any description that an index or activator.yaml changes.
    const { skills, indexOf } = loadCatalog(
      locate({ skills: folders, index: out && existsSync(out) ? out : undefined }),
    );
    const results: VectorsResult[] = [];
    for (const index of indexes) {
      const own = indexes.length > 1 ? skills.filter((skill) => indexOf?.get(skill.path) === index) : skills;
      const shown = { onWords: progress('Making word vectors'), onSkills: progress('Embedding skills') };
      results.push(await updateVectors(vectorsPath(index), own, { model, check: flags.check, load, ...shown }));
    }
    return results;
  };
}

async function setUp(model: string, agreed = false): Promise<Embedder> {
  if (!findRuntime() && !adoptRuntime(process.cwd()) && (agreed || (await mayInstall()))) {
    note(`Installing ${RUNTIME} into ${inert(embeddingFolder('runtime'))}…`);
    installRuntime();
  }
  const show = progress(`Downloading ${inert(model)}`);
  await downloadModel(model, (done, total) => show(Math.floor(done / 1024), Math.floor(total / 1024), 'KB'));
  return loadEmbedder(model);
}

async function mayInstall(): Promise<boolean> {
  if (!isatty(0) || !isatty(2)) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const question = `--semantic needs ${RUNTIME} (about 500 MB). Install it with npm, into activator's cache folder? [y/N] `;
  const answer = await terminal.question(question).catch(() => '');
  terminal.close();
  return /^y/i.test(answer.trim());
}
