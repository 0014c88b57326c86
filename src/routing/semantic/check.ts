import { existsSync } from 'node:fs';
import type { Diagnostic } from '../../base/diagnostic.js';
import { ActivatorError } from '../../base/errors.js';
import { appFolder } from '../../base/folders.js';
import { REBUILD } from '../../catalog/vectors/file.js';
import { inspectModel } from '../../models/embedding/files.js';
import { embeddingFolder, loadRuntime } from '../../models/embedding/runtime.js';
import type { Store } from '../store/store.js';

/** Why matching by meaning is off, or goes without the full model. A machine that never set it up hears nothing. */
export function checkMeaning(store: Store, cwd: string): Diagnostic[] {
  if (!store.meaning) {
    const explained = store.diagnostics().some(({ code }) => code === 'broken-vectors');
    if (explained || store.summary.skills === 0 || !appFolder('cache') || !existsSync(embeddingFolder())) return [];
    const message = `No INDEX.vectors lies beside an index of these skills, so routing goes by words alone. ${REBUILD} to match by meaning.`;
    return [{ path: cwd, severity: 'info', code: 'no-vectors', message }];
  }
  const { about } = store.meaning;
  try {
    loadRuntime();
    inspectModel(about.model, about.checksum);
    return [];
  } catch (error) {
    if (!(error instanceof ActivatorError)) throw error;
    const message = `Its word vectors are in use, but suggestAsync and the MCP server go without the full model. ${error.message}`;
    return [{ path: about.path, severity: 'info', code: 'no-embedding-model', message }];
  }
}
