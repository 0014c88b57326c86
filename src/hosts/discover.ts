import { delimiter, join, resolve } from 'node:path';
import { placeOf, skillFolders } from './place.js';
import { HOSTS, hostNamed } from './registry.js';
import type { Discovery, Host, Place, SkillRoot } from './types.js';

/** With no host named, a skill from a source earlier in this list hides one of the same id from a later one. */
const SOURCES = ['project', 'user', 'plugin', 'system', 'custom'];

/** The original activator's folder of skills for every user. */
const SHARED =
  { darwin: '/Library/Application Support', win32: process.env.PROGRAMDATA ?? 'C:\\ProgramData' }[
    process.platform as string
  ] ?? '/usr/share';

/** The folders in which a host, or any host, looks for skills. It runs before every suggestion, so it must stay cheap. */
export function discover(cwd: string, hostName?: string): Discovery {
  const host = hostName === undefined ? undefined : hostNamed(hostName);
  const place = placeOf(cwd);
  const roots = host ? rootsForOne(host, place) : rootsForAll(place);
  return { roots: merged(roots), diagnostics: place.diagnostics };
}

function rootsForOne(host: Host, place: Place): SkillRoot[] {
  const own = rootsOf(host, place).map((root) => ({ ...root, host: host.name }));
  return host.name === 'claude' ? [...own, ...listedInEnvironment(place)] : own;
}

function rootsForAll(place: Place): SkillRoot[] {
  const [first = [], ...others] = HOSTS.map((host) => rootsOf(host, place));
  // As in the original activator, ./skills comes straight after ./.claude/skills.
  const hostless = [...skillFolders('project', [place.cwd]), ...skillFolders('system', [join(SHARED, 'claude')])];
  const roots = [...first, ...hostless.map((root) => ({ ...root, readers: [] })), ...others.flat()];
  const distance = ({ path, source }: SkillRoot) =>
    source === 'project' ? place.upwards.findIndex((folder) => path.startsWith(folder) && isNear(folder, path)) : 0;
  return [...roots, ...listedInEnvironment(place)]
    .map((root) => ({ root, rank: SOURCES.indexOf(root.source), distance: distance(root) }))
    .sort((a, b) => a.rank - b.rank || a.distance - b.distance)
    .map(({ root }) => root);
}

/** Whether the path is the folder's `skills`, or that of a hidden folder in it. */
function isNear(folder: string, path: string): boolean {
  return /^[\\/]?(?:\.\w+[\\/])?skills$/.test(path.slice(folder.length));
}

function rootsOf(host: Host, place: Place): SkillRoot[] {
  const { roots, disabled = [] } = host.search(place);
  const switches = disabled.length > 0 ? { disabled: disabled.map((each) => ({ ...each, host: host.name })) } : {};
  return roots.map((root) => ({ ...root, readers: [host.name], ...switches }));
}

/** The original activator's CLAUDE_SKILLS_PATH. No host knows these skills, so a hint gives their paths. */
function listedInEnvironment({ cwd, home }: Place): SkillRoot[] {
  return (process.env.CLAUDE_SKILLS_PATH ?? '')
    .split(delimiter)
    .map((entry) => entry.trim().replace(/^~(?=$|[\\/])/, (tilde) => home ?? tilde))
    .filter((entry) => entry !== '')
    .map((entry) => ({ path: resolve(cwd, entry), source: 'custom', readers: [] }));
}

/** One root for each folder, as deep as its deepest reader and with every reader's switches. */
function merged(roots: SkillRoot[]): SkillRoot[] {
  const byPath = new Map<string, SkillRoot>();
  for (const root of roots) {
    const first = byPath.get(root.path);
    if (!first) byPath.set(root.path, root);
    else if (!first.host && !first.readers?.some((name) => root.readers?.includes(name))) {
      first.depth = first.depth && root.depth && Math.max(first.depth, root.depth);
      first.readers = [...(first.readers ?? []), ...(root.readers ?? [])];
      if (root.disabled) first.disabled = [...(first.disabled ?? []), ...root.disabled];
    }
  }
  return [...byPath.values()];
}
