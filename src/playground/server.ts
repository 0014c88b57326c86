import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ActivatorError, messageOf, systemCode } from '../base/errors.js';
import { parseJson } from '../base/json.js';
import { LIMITS, megabytes } from '../base/limits.js';
import { readBytes } from '../base/read.js';
import type { Endpoint } from './api/endpoint.js';
import { API, type ReplyLine } from './api/index.js';
import { builtFile } from './built.js';
import { refusalOf, SAFETY_HEADERS } from './guard.js';
import type { Workbench } from './workbench.js';

export const USUAL_PORT = 4747;
const LOOPBACK = '127.0.0.1';
/** Room for the longest message once JSON has escaped it. */
const MOST_BYTES = 2 * LIMITS.messageBytes;
const PROGRESS_MS = 150;

const FILES = [
  { url: '/', name: 'index.html', type: 'text/html' },
  { url: '/page.js', name: 'page.js', type: 'text/javascript' },
  { url: '/page.css', name: 'page.css', type: 'text/css' },
  { url: '/icon.svg', name: 'icon.svg', type: 'image/svg+xml' },
];
const ENDPOINTS = new Map<string, Endpoint<never, unknown>>(
  Object.entries(API).map(([name, endpoint]) => [`/api/${name}`, endpoint]),
);

/** Serves the playground on loopback, and gives its address. With no port named, a busy usual one gives way to any. */
export async function servePlayground(workbench: Workbench, port?: number): Promise<string> {
  const files = new Map(FILES.map(({ url, name, type }) => [url, { type, body: readBytes(builtFile(name)) }]));
  const server = createServer((request, response) => {
    const send = (status: number, type: string, body: string | Buffer): void => {
      response.writeHead(status, { ...SAFETY_HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
    };
    const [url = ''] = (request.url ?? '').split('?');
    const refusal = refusalOf(request);
    const file = ['GET', 'HEAD'].includes(request.method ?? '') && files.get(url);
    const endpoint = request.method === 'POST' && ENDPOINTS.get(url);
    if (refusal) send(403, 'text/plain', refusal);
    else if (file) send(200, file.type, file.body);
    else if (endpoint) void answer(endpoint, workbench, request, response);
    else send(404, 'text/plain', 'There is no such page.');
  });

  const listen = (wanted: number) => once(server.listen(wanted, LOOPBACK), 'listening');
  try {
    await (port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(port));
  } catch (error) {
    const problem = systemCode(error) === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${messageOf(error)})`;
    throw new ActivatorError('unavailable', `Port ${port ?? USUAL_PORT} ${problem}. Choose another with --port.`);
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

async function answer(
  endpoint: Endpoint<never, unknown>,
  workbench: Workbench,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const write = (status: number, line: ReplyLine<unknown>): void => {
    if (response.destroyed || response.writableEnded) return;
    if (!response.headersSent)
      response.writeHead(status, { ...SAFETY_HEADERS, 'content-type': 'application/x-ndjson' });
    response.write(`${JSON.stringify(line)}\n`);
  };
  const abandoned = new AbortController();
  response.on('close', () => abandoned.abort());
  let nextReport = Date.now() + PROGRESS_MS;
  const onProgress = (done: number, total: number): void => {
    if (Date.now() < nextReport) return;
    nextReport = Date.now() + PROGRESS_MS;
    write(200, { progress: [done, total] });
  };
  try {
    const input = parseJson(await bodyOf(request), 'The request') as never;
    write(200, { result: await endpoint(input, workbench, { signal: abandoned.signal, onProgress }) });
  } catch (error) {
    if (error instanceof ActivatorError) write(400, { error: error.message });
    else write(500, { error: `This is a bug; please report it. ${messageOf(error)}` });
  }
  response.end();
}

/** Reads to the end even past the limit, since a browser that is cut off mid-send never sees the reply. */
async function bodyOf(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes <= MOST_BYTES) chunks.push(chunk);
  }
  if (bytes > MOST_BYTES)
    throw new ActivatorError('limit', `The request is over the limit of ${megabytes(MOST_BYTES)}. Shorten the text.`);
  return Buffer.concat(chunks).toString();
}
