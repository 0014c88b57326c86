import { parseArgs } from 'node:util';
import { ActivatorError, messageOf } from '../base/errors.js';
import { print } from './output.js';

export interface Flag {
  type: 'boolean' | 'string' | 'number';
  help: string;
  /** The value's placeholder in the help, such as `FILE`. */
  value?: string;
  short?: string;
  multiple?: boolean;
}

type Flags = Record<string, Flag>;
type One<F extends Flag> = { boolean: boolean; string: string; number: number }[F['type']];
export type FlagValues<F extends Flags> = { [K in keyof F]?: F[K]['multiple'] extends true ? One<F[K]>[] : One<F[K]> };

/** 0: done. 1: a check or gate failed. For wrong usage or input, throw an ActivatorError, which gives 2. */
export type ExitCode = 0 | 1;

export interface CommandSpec<F extends Flags> {
  /** Without the leading `activator`. */
  usage: string;
  description: string;
  flags: F;
  /** How many arguments it takes besides flags: the least and the most. Default: none. */
  args?: readonly [number, number];
  examples: string[];
  run(flags: FlagValues<F>, args: string[]): ExitCode | Promise<ExitCode>;
}

export type Command = (argv: string[]) => Promise<ExitCode>;

/** Commands by name. Each is loaded only when it runs. */
export type CommandTable = Record<string, { summary: string; load(): Promise<{ command: Command }> }>;

export const JSON_FLAG = {
  json: { type: 'boolean', short: 'j', help: 'print one JSON value and nothing else' },
} as const;

export function defineCommand<const F extends Flags>(spec: CommandSpec<F>): Command {
  return async (argv) => {
    const { flags, args, help } = parseFlags(argv, spec.flags);
    if (help) {
      print(helpText(spec));
      return 0;
    }
    const [least, most] = spec.args ?? [0, 0];
    if (args.length < least || args.length > most) {
      const problem = args.length < least ? 'An argument is missing' : `Unexpected argument "${args[most]}"`;
      throw new ActivatorError('usage', `${problem}. Usage: activator ${spec.usage}`);
    }
    return spec.run(flags, args);
  };
}

function parseFlags<F extends Flags>(
  argv: string[],
  known: F,
): { flags: FlagValues<F>; args: string[]; help: boolean } {
  const options: Record<string, { type: 'boolean' | 'string'; short?: string; multiple: boolean }> = {
    help: { type: 'boolean', short: 'h', multiple: false },
  };
  for (const [name, { type, short, multiple = false }] of Object.entries(known)) {
    options[name] = { type: type === 'boolean' ? type : 'string', multiple, ...(short ? { short } : {}) };
  }
  // A sentence that happens to open with a dash is not a flag. No argument can hold the NUL that shields it.
  const shielded = argv.map((arg) => (/^-(?!-[\w-]+=)\S*\s|^-\.?\d|^---/.test(arg) ? `\0${arg}` : arg));
  const unshield = (arg: string): string => (arg.startsWith('\0') ? arg.slice(1) : arg);
  let parsed: ReturnType<typeof parseArgs>;
  try {
    parsed = parseArgs({ args: shielded, options, allowPositionals: true });
  } catch (error) {
    const problem = messageOf(error).split(/\.\s/)[0];
    throw new ActivatorError(
      'usage',
      `${problem}. Add --help to list the flags; text that opens with a dash goes after --.`,
    );
  }
  const { help, ...values } = parsed.values;
  const flags = Object.entries(values).map(([name, given]) => {
    const convert = (value: unknown): unknown => {
      if (typeof value !== 'string') return value;
      return known[name]?.type === 'number' ? toNumber(name, unshield(value)) : unshield(value);
    };
    return [name, Array.isArray(given) ? given.map(convert) : convert(given)];
  });
  return { flags: Object.fromEntries(flags), args: parsed.positionals.map(unshield), help: help === true };
}

function toNumber(name: string, text: string): number {
  const value = Number(text);
  if (text.trim() && Number.isFinite(value)) return value;
  throw new ActivatorError('usage', `--${name} needs a number, not "${text}".`);
}

function helpText({ usage, description, flags, examples }: Omit<CommandSpec<Flags>, 'run'>): string {
  const rows = Object.entries(flags).map(([name, { short, value, help }]): [string, string] => [
    `${short ? `-${short}, ` : ''}--${name}${value ? ` ${value}` : ''}`,
    help,
  ]);
  return [
    `Usage: activator ${usage}`,
    description,
    ...(rows.length > 0 ? [`Flags:\n${helpRows(rows)}`] : []),
    `Examples:\n${examples.map((example) => `  ${example}`).join('\n')}`,
  ].join('\n\n');
}

export function helpRows(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}
