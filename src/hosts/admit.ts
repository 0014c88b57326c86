import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Diagnostic, reporter } from '../base/diagnostic.js';
import type { StampLog } from '../skills/stamps.js';
import { hostNamed } from './registry.js';
import type { AdmittedSkill, FoundSkill, Host, SwitchedOff } from './types.js';

/**
 * Applies the hosts' rules to the skills found under their roots: ids, precedence, duplicates and refusals.
 * It runs only when the cache is rebuilt. Any further file that it consults goes into `log`.
 */
export function admit(found: FoundSkill[], log: StampLog, diagnostics: Diagnostic[]): AdmittedSkill[] {
  const byFile = new Map<string, AdmittedSkill>();
  const byId = new Map<string, AdmittedSkill>();
  for (const each of found) {
    const { root, skill } = each;
    const host = root.host && hostNamed(root.host);
    const id = idIn(host, each);
    const sameFile = byFile.get(skill.realFile);
    if (sameFile) {
      // With no host named, a skill that is linked into several hosts' folders obeys the switches of each.
      if (!sameFile.refusal && !sameFile.root.host) refuse(sameFile, switchedOff(each, log));
      continue;
    }

    const report = reporter(skill.file, diagnostics);
    const fault = host?.fault?.(each);
    const rival = fault ? undefined : byId.get(id);
    if (rival && !bothStand(host, rival, each)) {
      if (!sameText(rival, each)) {
        report('info', 'shadowed', `${rival.skill.file} has the same id, "${id}", and wins. Rename one to use both.`);
      }
      continue;
    }
    if (rival && !host?.keepsNamesakes) {
      report('warning', 'duplicate-name', `${rival.skill.file} has the same name, "${id}". Rename one of them.`);
    }
    if (fault) report('info', 'host-refuses', `${host?.title} does not offer this skill to the model: ${fault}.`);

    const admitted: AdmittedSkill = { ...each, id };
    refuse(admitted, manualOnly(each) ?? (fault && `${host?.title} hides it: ${fault}`) ?? switchedOff(each, log));
    byFile.set(skill.realFile, admitted);
    // A file that the host cannot load hides nothing.
    if (!fault && !rival) byId.set(id, admitted);
  }
  return [...byFile.values()];
}

function refuse(skill: AdmittedSkill, refusal: string | undefined): void {
  if (refusal) skill.refusal = refusal;
}

function idIn(host: Host | undefined, { root, skill }: FoundSkill): string {
  // A plugin's folder has one reader, whose ids hold even when no host was named.
  const namer = host ?? (root.plugin && root.readers?.[0] ? hostNamed(root.readers[0]) : undefined);
  const id = namer ? namer.idOf(skill, root) : skill.name;
  return root.plugin ? `${root.plugin}:${id}` : id;
}

/** Whether two files with one id are both kept. Where no host's rule says which wins, dropping one would lose it. */
function bothStand(host: Host | undefined, first: FoundSkill, second: FoundSkill): boolean {
  if (sameText(first, second)) return false;
  if (host) return host.keepsNamesakes === true;
  return !second.root.readers || first.root.path === second.root.path;
}

function sameText({ skill: a }: FoundSkill, { skill: b }: FoundSkill): boolean {
  return a.body === b.body && JSON.stringify(a.frontmatter) === JSON.stringify(b.frontmatter);
}

/** Only some hosts read this key, but its author's wish holds in all of them. */
function manualOnly({ skill }: FoundSkill): string | undefined {
  const set = /^(?:true|yes|on|1)$/i.test(String(skill.frontmatter['disable-model-invocation']));
  return set ? 'its frontmatter sets disable-model-invocation' : undefined;
}

function switchedOff(found: FoundSkill, log: StampLog): string | undefined {
  const rule = found.root.disabled?.find((each) => covers(each, found));
  if (rule) return `it is switched off in ${rule.by}`;
  for (const reader of found.root.readers ?? []) {
    const reason = hostNamed(reader).manualOnly?.(found.skill, log);
    if (reason) return reason;
  }
  return undefined;
}

function covers({ host, id, file }: SwitchedOff, found: FoundSkill): boolean {
  if (file !== undefined) return realFile(file) === found.skill.realFile;
  if (id === undefined) return false;
  const [rule, own] = [id.toLowerCase(), idIn(hostNamed(host), found).toLowerCase()];
  return rule.endsWith('*') ? own.startsWith(rule.slice(0, -1)) : own === rule;
}

function realFile(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return resolve(path);
  }
}
