import { LIMITS } from '../../../base/limits.js';
import { readStdin } from '../../stdin.js';

/** The message in a command's arguments: its words, quoted or not, or `-` for standard input. */
export function messageFrom(args: string[]): string {
  return args.length === 1 && args[0] === '-' ? readStdin(LIMITS.messageBytes) : args.join(' ');
}
