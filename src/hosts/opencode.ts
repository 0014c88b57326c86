import { missingKey, misspeltFile } from './faults.js';
import { moved, skillFolders, under } from './place.js';
import type { Host } from './types.js';

const CONTAINERS = ['.opencode', '.claude', '.agents'];

const configFolder = (home: string | undefined) => under(moved('XDG_CONFIG_HOME', under(home, '.config')), 'opencode');

/** It has no command hook, so suggestions reach it over MCP. */
export const opencode: Host = {
  name: 'opencode',
  title: 'OpenCode',
  configFolder,
  search: ({ upwards, home }) => ({
    roots: [
      ...skillFolders('project', upwards, CONTAINERS),
      ...skillFolders('user', [configFolder(home)]),
      ...skillFolders('user', [home], CONTAINERS),
    ],
  }),
  idOf: ({ name }) => name,
  fault: ({ skill }) => misspeltFile(skill) ?? missingKey(skill, 'name'),
};
