import type { Diagnostic } from '../base/diagnostic.js';
import type { SkillFile } from '../skills/types.js';

/** A folder to search for skills. It is plain data: a list of roots is the key of the compiled cache. */
export interface SkillRoot {
  /** Absolute. It need not exist. */
  path: string;
  source: string;
  /** How many levels of folders may lead to a skill; 1 means direct children. Default: any number. */
  depth?: number;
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
