import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { ActivatorError, messageOf } from '../../base/errors.js';
import { parseJson } from '../../base/json.js';
import { readBytes, readText } from '../../base/read.js';
import { embeddingFolder, loadRuntime } from './runtime.js';

export const DEFAULT_MODEL = 'Xenova/all-MiniLM-L6-v2';

/** The weights that a model may come with, the smaller and faster first. */
const WEIGHTS = { q8: 'onnx/model_quantized.onnx', fp32: 'onnx/model.onnx' };
const TOKENIZER = 'tokenizer.json';
const OTHER_FILES = ['config.json', TOKENIZER, 'tokenizer_config.json'];
const MOST_BYTES = 2 ** 31 - 1;
const MODEL_FILES = `${OTHER_FILES.join(', ')} and ${Object.values(WEIGHTS).join(' or ')}`;

export const isHubName = (model: string): boolean => /^\w[\w.-]*\/\w[\w.-]*$/.test(model);

/** Where a model's files are, or would be. `model` is a name on Hugging Face or an absolute path. */
function modelFolder(model: string): string {
  if (isAbsolute(model)) return model;
  if (isHubName(model)) return embeddingFolder('models', model);
  throw new ActivatorError('usage', `"${model}" is neither a folder nor a model's name, such as ${DEFAULT_MODEL}.`);
}

/** The kind of weights that the model has on this machine, or nothing if some file is missing. */
function weightsOf(model: string): keyof typeof WEIGHTS | undefined {
  const has = (file: string): boolean => existsSync(join(modelFolder(model), file));
  return OTHER_FILES.every(has) ? (['q8', 'fp32'] as const).find((kind) => has(WEIGHTS[kind])) : undefined;
}

/** Finds and reads a model's files, without running it. */
export function inspectModel(model: string, expected?: string): { folder: string; dtype: string; checksum: string } {
  const folder = modelFolder(model);
  const dtype = weightsOf(model);
  if (!dtype) {
    const cure =
      folder === model
        ? `It must hold ${MODEL_FILES}.`
        : `"activator index --semantic --embedding-model ${model}" downloads it.`;
    throw new ActivatorError('unavailable', `There is no model in ${folder}. ${cure}`);
  }
  for (const file of OTHER_FILES) if (file !== TOKENIZER) parseJson(readText(join(folder, file)), join(folder, file));
  const hash = createHash('sha256');
  for (const file of [WEIGHTS[dtype], TOKENIZER]) hash.update(readBytes(join(folder, file), MOST_BYTES));
  const checksum = hash.digest('hex');
  if (expected !== undefined && checksum !== expected) {
    throw new ActivatorError(
      'unavailable',
      `The model in ${folder} is damaged, or not the one that made the vectors. Replace or delete it, and run "activator index --semantic --embedding-model ${model}".`,
    );
  }
  return { folder, dtype, checksum };
}

/** Fetches a model from Hugging Face, or from HF_ENDPOINT, unless it is here already. Progress is in bytes. */
export async function downloadModel(model: string, onProgress?: (done: number, total: number) => void): Promise<void> {
  if (isAbsolute(model) || weightsOf(model)) return;
  const { env, AutoModel, AutoTokenizer } = loadRuntime();
  if (process.env.HF_ENDPOINT) env.remoteHost = process.env.HF_ENDPOINT.replace(/\/*$/, '/');
  const options = {
    cache_dir: embeddingFolder('models'),
    progress_callback({ file, loaded, total }: { file?: string; loaded?: number; total?: number }) {
      if (file?.includes('.onnx') && loaded && total) onProgress?.(loaded, total);
    },
  };
  try {
    await AutoModel.from_pretrained(model, { ...options, dtype: 'q8' }).catch((error) => {
      if (!/could not locate/i.test(messageOf(error))) throw error;
      return AutoModel.from_pretrained(model, { ...options, dtype: 'fp32' });
    });
    await AutoTokenizer.from_pretrained(model, options);
  } catch (error) {
    throw new ActivatorError(
      'unavailable',
      `${model} cannot be downloaded (${messageOf(error)}). Check the network, and that it has ONNX weights; or name a folder.`,
      { cause: error },
    );
  }
}
