import { ActivatorError } from '../base/errors.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { cursor } from './cursor.js';
import { gemini } from './gemini.js';
import { opencode } from './opencode.js';
import type { HookProtocol, Host } from './types.js';

export const HOSTS: readonly Host[] = [claude, codex, gemini, copilot, opencode, cursor];

export type HookHost = Host & { hook: HookProtocol };

export const HOOK_HOSTS = HOSTS.filter((host): host is HookHost => host.hook !== undefined);

export function hostNamed(name: string): Host {
  const host = HOSTS.find((each) => each.name === name);
  if (host) return host;
  throw new ActivatorError('usage', `Unknown host "${name}". Name one of: ${namesOf(HOSTS)}.`);
}

export function hookHostNamed(name: string): HookHost {
  const host = HOOK_HOSTS.find((each) => each.name === name);
  if (host) return host;
  const known = HOSTS.find((each) => each.name === name);
  throw new ActivatorError(
    'usage',
    known
      ? `${known.title} has no hook that can add to a prompt. Add "activator mcp" to its MCP servers instead: see docs/mcp.md.`
      : `Unknown host "${name}". Name one of: ${namesOf(HOOK_HOSTS)}.`,
  );
}

export function namesOf(hosts: readonly Host[]): string {
  return hosts.map(({ name }) => name).join(', ');
}
