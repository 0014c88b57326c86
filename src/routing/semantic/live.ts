import { loadEmbedder } from '../../models/embedding/embedder.js';
import type { Embedder } from '../../models/embedding/types.js';
import { readMessage } from '../../text/message.js';
import { gistOf } from './gist.js';
import { modelSense, type Sense } from './meaning.js';
import type { About } from './stored.js';

/** How long a model that failed to load is left alone. */
const RETRY_MS = 30_000;
const loaded = new Map<string, Promise<Embedder>>();

/** The model that made the vectors, loaded once. It is never downloaded here. */
function embedderFor({ model, checksum }: About): Promise<Embedder> {
  const key = `${checksum} ${model}`;
  let embedder = loaded.get(key);
  if (!embedder) {
    embedder = loadEmbedder(model, checksum);
    embedder.catch(() => setTimeout(() => loaded.delete(key), RETRY_MS).unref());
    loaded.set(key, embedder);
  }
  return embedder;
}

/** Has the full model read a message. Gives nothing if that cannot be done: `activator doctor` tells why. */
export async function liveSense(text: string, about: About): Promise<Sense | undefined> {
  try {
    const [vector] = await (await embedderFor(about)).embed([gistOf(readMessage(text))]);
    return vector && modelSense(() => vector);
  } catch {
    return undefined;
  }
}
