import type { IncomingMessage } from 'node:http';

/** The page may load its own files and call its own server, and nothing else; no other page may frame or load it. */
export const SAFETY_HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/**
 * Why a request is refused. Any site can make a browser call loopback: under a name of its own that resolves there,
 * which the Host header gives away, or directly, which Origin does.
 */
export function refusalOf({ headers, method, socket }: IncomingMessage): string | undefined {
  const own = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  const host = headers.host?.toLowerCase() ?? '';
  if (!own.includes(host)) return `The playground answers only at http://${own[0]}/.`;
  if (headers.origin !== undefined && headers.origin !== `http://${host}`)
    return 'The playground answers only its own page.';
  // A form on another site cannot send this type, even from a browser that leaves Origin out.
  if (method === 'POST' && !/^application\/json\s*(?:;|$)/i.test(headers['content-type'] ?? ''))
    return 'The playground takes only application/json.';
  return undefined;
}
