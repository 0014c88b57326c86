import { isUtf8 } from 'node:buffer';
import { fence } from '../models/fence.js';
import type { Case, InputFile, Runner, RunRequest, SkillVersion } from './types.js';

const INLINE_BYTES = 100_000;

const APPLY_SKILL = 'Carry out the task below, following this skill where it applies. Do not mention the skill.';

/** What to send for one task, with or without a skill. The task reads the same either way. */
export function requestFor(
  runner: Pick<Runner, 'live'>,
  task: Pick<Case, 'prompt' | 'files'>,
  skill?: SkillVersion | null,
): RunRequest {
  const prompt = taskText(task);
  const { files } = task;
  if (!skill) return { prompt, files };
  if (runner.live) return { prompt, files, install: skill };
  return { prompt: `${APPLY_SKILL}\n\n<skill>\n${skill.text}\n</skill>\n\n<task>\n${prompt}\n</task>`, files };
}

/** Text files are quoted as well as placed in the working folder, since a runner may have no tool to read them. */
export function taskText({ prompt, files = [] }: Pick<Case, 'prompt' | 'files'>): string {
  const attached = files.map((file) => {
    const name = `Input file ${JSON.stringify(file.path)}`;
    return isQuotable(file)
      ? `${name}:\n${fence('file', Buffer.from(file.bytes).toString())}`
      : `${name} is in the working folder.`;
  });
  return [prompt, ...attached].join('\n\n');
}

export function isQuotable({ bytes }: InputFile): boolean {
  return bytes.length <= INLINE_BYTES && !bytes.includes(0) && isUtf8(bytes);
}
