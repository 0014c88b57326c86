import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

/** The user's home, or nothing for an account that has none. */
export function homeFolder(): string | undefined {
  try {
    const home = homedir();
    return isAbsolute(home) ? home : undefined;
  } catch {
    return undefined;
  }
}

const PLACES = {
  cache: { xdg: 'XDG_CACHE_HOME', linux: '.cache', darwin: 'Library/Caches', win32: 'AppData/Local' },
  state: {
    xdg: 'XDG_STATE_HOME',
    linux: '.local/state',
    darwin: 'Library/Application Support',
    win32: 'AppData/Local',
  },
  config: { xdg: 'XDG_CONFIG_HOME', linux: '.config', darwin: '.config', win32: 'AppData/Roaming' },
} as const;

/** Our folder for caches, state or the user's settings. It may not exist yet. */
export function appFolder(kind: keyof typeof PLACES): string | undefined {
  const place = PLACES[kind];
  const moved = process.env[place.xdg];
  if (moved && isAbsolute(moved)) return join(moved, 'skill-activator');
  const home = homeFolder();
  const platform = process.platform === 'darwin' || process.platform === 'win32' ? process.platform : 'linux';
  return home && join(home, place[platform], 'skill-activator');
}
