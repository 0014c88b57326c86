import type { Message } from '../../text/message.js';
import type { Part } from '../../text/parts.js';

/** About as much as a sentence model reads. */
const ROOM = 600;

const isAddress = ({ role, text }: Part): boolean => role === 'quoted' && !/^["“「']/.test(text);

/** What the full model is given of a message: no refusal, paste, path or address, and the request before all else. */
export function gistOf({ parts }: Message): string {
  const kept = parts.filter((part) => part.role !== 'refused' && part.role !== 'pasted' && !isAddress(part));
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
