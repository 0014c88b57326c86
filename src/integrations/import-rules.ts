// skill-rules.json, the rule file of claude-code-infrastructure-showcase, as edits to an INDEX.yaml.
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import type { Diagnostic } from '../base/diagnostic.js';
import { messageOf } from '../base/errors.js';
import { readJson } from '../base/json.js';
import { isRecord } from '../base/records.js';
import { editIndex } from '../catalog/edit.js';
import type { IndexPlan } from '../catalog/plan.js';
import type { SkillEdit } from '../catalog/skill-edit.js';
import { entriesAt, listAt } from '../hosts/settings.js';
import type { Enforcement, Priority } from '../skills/types.js';
import { parsePattern } from '../text/pattern.js';

const RulesFile = z.object({
  version: z.coerce
    .string()
    .regex(/^1(?:\.|$)/, 'only version 1 can be read')
    .optional(),
  skills: z.record(z.string(), z.unknown()),
});

const PRIORITIES = new Map<unknown, Priority>([
  ['critical', 'high'],
  ['high', 'high'],
  ['medium', 'medium'],
  ['low', 'low'],
]);
const ENFORCEMENTS = new Map<unknown, Enforcement>([
  ['block', 'required'],
  ['warn', 'suggested'],
  ['suggest', 'suggested'],
]);

/** Keys that have a counterpart, or that only label a rule. */
const READ_KEYS = ['type', 'priority', 'enforcement', 'promptTriggers'];

const WHY_NOT = new Map([
  ['description', "the skill's own description is used"],
  ['fileTriggers', 'only prompts are routed, not edits'],
  ['blockMessage', 'the hook never blocks'],
  ['skipConditions', 'the hook never blocks, and already hints once in a conversation'],
]);

/** A part of a rule that the index does not hold. */
export interface Loss {
  skill: string;
  key: string;
  reason: string;
}

export interface Imported {
  imported: string[];
  lost: Loss[];
  plans: IndexPlan[];
  diagnostics: Diagnostic[];
}

/** Writes the rules into the index of `folders`, by default the folder that holds the file, as hand edits. */
export function importRules(file: string, options: { folders?: string[]; out?: string; check?: boolean }): Imported {
  const { folders = [dirname(resolve(file))], ...rest } = options;
  const lost: Loss[] = [];
  const edits = new Map<string, SkillEdit>();
  for (const [skill, rule] of Object.entries(readJson(file, RulesFile).skills)) {
    const lose = (key: string, reason: string) => lost.push({ skill, key, reason });
    if (isRecord(rule)) edits.set(skill, convert(rule, lose));
    else lose('the whole rule', 'it is not an object');
  }

  const { plans, unknown, diagnostics } = editIndex(folders, edits, rest);
  const homeless = unknown.map((skill) => ({
    skill,
    key: 'the whole rule',
    reason: 'no such skill is in the folder; name its folder with --skills',
  }));
  return {
    imported: [...edits.keys()].filter((skill) => !unknown.includes(skill)),
    lost: [...lost.filter(({ skill }) => !unknown.includes(skill)), ...homeless],
    plans,
    diagnostics,
  };
}

function convert(rule: Record<string, unknown>, lose: (key: string, reason: string) => void): SkillEdit {
  const translate = <T>(key: string, table: Map<unknown, T>): T | undefined => {
    const value = table.get(rule[key]);
    if (rule[key] !== undefined && !value) lose(key, `${JSON.stringify(rule[key])} is not a value that the format has`);
    return value;
  };
  const texts = (key: string): string[] =>
    listAt(rule, 'promptTriggers', key).flatMap((item) => {
      if (typeof item === 'string' && item.trim()) return item;
      lose(`promptTriggers.${key}`, `${JSON.stringify(item)} is not a text`);
      return [];
    });

  const priority = translate('priority', PRIORITIES);
  const stated = translate('enforcement', ENFORCEMENTS);
  // The rules' own hook words its groups by priority: `critical` as required, `low` as optional.
  const byPriority = rule.priority === 'critical' ? 'required' : rule.priority === 'low' ? 'optional' : undefined;
  const enforcement = stated === 'required' ? stated : (byPriority ?? stated);
  if (rule.enforcement === 'block') lose('enforcement', '"block" becomes "required", a firm hint that blocks nothing');

  const keywords = texts('keywords');
  const intent_patterns = texts('intentPatterns').filter((pattern) => {
    try {
      return parsePattern(pattern);
    } catch (error) {
      lose('promptTriggers.intentPatterns', `${JSON.stringify(pattern)}: ${messageOf(error)}`);
      return false;
    }
  });

  for (const key of Object.keys(rule))
    if (!READ_KEYS.includes(key)) lose(key, WHY_NOT.get(key) ?? 'the key is unknown');
  for (const [key] of entriesAt(rule, 'promptTriggers')) {
    if (key !== 'keywords' && key !== 'intentPatterns') lose(`promptTriggers.${key}`, 'the key is unknown');
  }
  return {
    set: { ...(priority && { priority }), ...(enforcement && { enforcement }) },
    add: { ...(keywords.length > 0 && { keywords }), ...(intent_patterns.length > 0 && { intent_patterns }) },
  };
}
