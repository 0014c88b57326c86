import type { ResponseFormat } from './formats.js';

/** How to run one agent host headless, apart from the user's own settings. */
export interface HostRunner {
  /** It reads the prompt from stdin. */
  command(live: boolean): string[];
  format: ResponseFormat;
  budgetFlag?: string;
  /** Its folder in the home, and the variable that moves it, as seen from the variable's value. */
  config: { folder: string; variable: string; below?: string };
  /** The file in that folder that holds the login. */
  credentials: string;
  /** Where it finds a project's skills. */
  skills: string;
  env?: Record<string, string>;
  /** More variables, unless the skill is installed live. */
  pastedEnv?: Record<string, string>;
  /** Files for the working folder, in place of settings that the throwaway home lacks. */
  projectFiles?(loggedIn: boolean): Record<string, string>;
  /** Inherited variables that choose the model. */
  modelVariables: string[];
}

export const HOST_RUNNERS = {
  claude: {
    command: (live) => [
      ...['claude', '--print', '--output-format', 'stream-json', '--verbose'],
      ...['--no-session-persistence', '--strict-mcp-config'],
      ...(live
        ? ['--tools=Read,Glob,Grep,Skill', '--allowedTools=Skill']
        : ['--tools=Read,Glob,Grep', '--disable-slash-commands']),
    ],
    // An @path in a pasted skill would attach that file of the user's. Live, nothing is pasted, and the listing of
    // skills is itself an attachment.
    pastedEnv: { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' },
    format: 'claude-stream-json',
    budgetFlag: '--max-budget-usd',
    config: { folder: '.claude', variable: 'CLAUDE_CONFIG_DIR' },
    credentials: '.credentials.json',
    skills: '.claude/skills',
    modelVariables: ['ANTHROPIC_MODEL'],
  },
  codex: {
    command: () => ['codex', 'exec', '--json', '--ephemeral', '--skip-git-repo-check', '--sandbox', 'read-only'],
    format: 'codex-jsonl',
    config: { folder: '.codex', variable: 'CODEX_HOME' },
    credentials: 'auth.json',
    skills: '.agents/skills',
    modelVariables: [],
  },
  gemini: {
    command: (live) => [
      'gemini',
      '--output-format',
      'stream-json',
      ...(live ? ['--allowed-tools=activate_skill'] : []),
    ],
    format: 'gemini-stream-json',
    config: { folder: '.gemini', variable: 'GEMINI_CLI_HOME', below: '.gemini' },
    credentials: 'oauth_creds.json',
    skills: '.agents/skills',
    // The folder is our own, and a headless run refuses one that is not trusted.
    env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    projectFiles: (loggedIn) => ({ '.gemini/settings.json': geminiSettings(loggedIn) }),
    modelVariables: ['GEMINI_MODEL'],
  },
} satisfies Record<string, HostRunner>;

/** Gemini CLI keeps the way to log in among its settings, and does not always guess it from the variables. */
function geminiSettings(loggedIn: boolean): string {
  const { GOOGLE_GENAI_USE_VERTEXAI, GEMINI_API_KEY } = process.env;
  const own = GEMINI_API_KEY ? 'gemini-api-key' : loggedIn ? 'oauth-personal' : undefined;
  const selectedType = GOOGLE_GENAI_USE_VERTEXAI === 'true' ? 'vertex-ai' : own;
  return JSON.stringify({ security: { auth: { selectedType } }, privacy: { usageStatisticsEnabled: false } });
}

export type HostName = keyof typeof HOST_RUNNERS;

export const HOST_NAMES = Object.keys(HOST_RUNNERS) as HostName[];

export function isHostName(name: string): name is HostName {
  return Object.hasOwn(HOST_RUNNERS, name);
}
