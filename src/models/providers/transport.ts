import type { ChatReply, ChatRequest } from '../types.js';

/** One attempt at one model. It fails with a ModelError; retries, pacing and prices are the caller's. */
export type Transport = (model: string, request: ChatRequest) => Promise<ChatReply>;

/** Part of what a server or program said, as one line for a message. */
export function excerpt(text: string, secret = ''): string {
  // Before the cut, which could leave half of the secret unrecognisable.
  const line = (secret.length >= 6 ? text.replaceAll(secret, '[key]') : text).replace(/\s+/g, ' ').trim();
  return line.length > 300 ? `${line.slice(0, 300)}…` : line.replace(/\.$/, '');
}
