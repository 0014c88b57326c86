import type { Command } from '../../command.js';
import { STEPS } from './steps.js';

export const command: Command = async (argv) => {
  const [first = '', ...rest] = argv;
  const step = Object.hasOwn(STEPS, first) ? STEPS[first] : undefined;
  if (step) return (await step.load()).command(rest);
  return (await import('./compare.js')).command(argv);
};
