import type { Message } from '../../text/message.js';

/** About as much as a sentence model reads. */
const ROOM = 600;

/** What the full model is given of a message: not what it turns down or pastes, and the request before all else. */
export function gistOf({ parts }: Message): string {
  const kept = parts.filter(({ role }) => role !== 'refused' && role !== 'pasted');
  const join = (some: typeof kept): string =>
    some
      .map(({ text }) => text)
      .join(' ')
      .replace(/\s+/g, ' ')
      .trim();
  const whole = join(kept);
  if (whole.length <= ROOM) return whole;
  return join(kept.toSorted((a, b) => Number(a.role === 'background') - Number(b.role === 'background'))).slice(
    0,
    ROOM,
  );
}
