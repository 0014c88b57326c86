import type { Diagnostic } from '../base/diagnostic.js';
import type { StampLog } from '../skills/stamps.js';
import type { SkillFile } from '../skills/types.js';

export type HostName = 'claude' | 'codex' | 'gemini' | 'copilot' | 'opencode' | 'cursor';

/** A folder to search for skills. It is plain data: a list of roots is the key of the compiled cache. */
export interface SkillRoot {
  /** Absolute. It need not exist, and may itself be a skill's folder. */
  path: string;
  source: string;
  /** How many levels of folders may lead to a skill; 1 means direct children, 0 itself. Default: any number. */
  depth?: number;
  /** The one host whose ids, precedence and loading rules apply. */
  host?: HostName;
  /** The hosts that look in this folder, if any. A folder that the user named has no such list. */
  readers?: HostName[];
  /** The plugin whose name opens each id. */
  plugin?: string;
  disabled?: SwitchedOff[];
}

/** A setting that switches skills off. */
export interface SwitchedOff {
  host: HostName;
  /** The settings file. */
  by: string;
  /** An id as that host spells it, or the start of one followed by `*`. */
  id?: string;
  /** A SKILL.md. */
  file?: string;
}

export interface Discovery {
  /** Strongest first. */
  roots: SkillRoot[];
  diagnostics: Diagnostic[];
}

export interface FoundSkill {
  root: SkillRoot;
  skill: SkillFile;
}

export interface AdmittedSkill extends FoundSkill {
  /** What the host calls it. */
  id: string;
  /** Why the host would not let the model use it. Such a skill is listed and never suggested. */
  refusal?: string;
}

/** Where a host is started. */
export interface Place {
  cwd: string;
  home: string | undefined;
  /** The nearest folder at or above `cwd` that holds `.git`. */
  gitRoot: string | undefined;
  /** `cwd` and its parents, nearest first, up to the git root; never the home folder or above it. */
  upwards: string[];
  /** Collects the settings files that cannot be read. */
  diagnostics: Diagnostic[];
}

/** The facts about one agent host. */
export interface Host {
  name: HostName;
  title: string;
  /** The user's folder of settings. */
  configFolder(home: string | undefined): string | undefined;
  /** Where it looks for skills, strongest first, and which of them its settings switch off. */
  search(place: Place): { roots: SkillRoot[]; disabled?: Omit<SwitchedOff, 'host'>[] };
  /** A skill's id, without any plugin's prefix. */
  idOf(skill: SkillFile, root: SkillRoot): string;
  /** It offers every skill of one id, where other hosts keep the strongest. */
  keepsNamesakes?: boolean;
  /** Why it would not load the skill, or not offer it to the model. */
  fault?(found: FoundSkill): string | undefined;
  /** Why the skill is for manual use only, by a file of this host's that its author supplied. */
  manualOnly?(skill: SkillFile, log: StampLog): string | undefined;
  hook?: HookProtocol;
  transcripts?: TranscriptFormat;
}

export type Scope = 'user' | 'project';

export interface HookProtocol {
  /** Fires before each prompt. */
  promptEvent: string;
  /** Fire when the conversation is compacted or cleared. */
  resetEvents: { event: string; matcher?: string }[];
  /** Text that the host writes to its transcript when it compacts without a telling event. */
  compactionMark?: string;
  /** The tool that loads a skill by its id. Without one, the model reads the file. */
  skillTool?: string;
  /** What to print so that `text` reaches the model. */
  answer(text: string): object;
  /** The user's own words in what the host passes as a prompt. */
  ownWords?(prompt: string): string;

  settingsFile(scope: Scope, place: Place): string | undefined;
  /** Other files in which it would run a hook that someone registered by hand. */
  otherSettingsFiles?(place: Place): string[];
  /** The folder that a project's settings belong to, and a shell expression for it unless hooks start there. */
  project(place: Place): { folder: string; expression?: string };
  /** Its settings may hold comments. */
  comments?: boolean;
  /** With this, the settings file is ours alone: it starts as this object, and handlers are not grouped by matcher. */
  ownFile?: object;
  handler(command: ShellCommand, timeoutSeconds: number): object;
  /** What the user has yet to do before the host runs a new hook. */
  trustStep(scope: Scope): string | undefined;
  /** Why the host would skip the hook registered in `file`, and the cure. */
  obstacle?(place: Place, file: string): string | undefined;
}

/** One command line for each family of shells. */
export interface ShellCommand {
  posix: string;
  /** Reads the same in bash, PowerShell and cmd. */
  windows: string;
  /** It holds no path of one machine, so each line may be run on its own platform. */
  portable: boolean;
}

export interface TranscriptFormat {
  /** A glob, from the config folder, of files with one JSON row a line. */
  pattern: string;
  /** A file that holds the working directory, for a host whose rows do not. */
  cwdFile?(transcript: string): string;
  events(row: unknown): TranscriptEvent[];
}

export type TranscriptEvent =
  | { type: 'cwd'; path: string }
  | { type: 'prompt'; text: string }
  /** `skill` is an id or name, or the path of a SKILL.md. */
  | { type: 'invocation'; skill: string; by: 'model' | 'user' };
