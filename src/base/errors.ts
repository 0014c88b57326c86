export type ErrorCode =
  /** An argument, option or flag is wrong. */
  | 'usage'
  /** A file or folder that was asked for does not exist. */
  | 'not-found'
  /** A file cannot be read or understood. */
  | 'invalid-input'
  /** Input is over one of the documented limits. */
  | 'limit'
  /** A file changed while it was being rewritten. */
  | 'conflict'
  | 'write-failed'
  /** A model, program or optional package is missing or does not answer. */
  | 'unavailable';

/** A failure that the user can mend. The message names the file, the place and the cure. */
export class ActivatorError extends Error {
  override readonly name = 'ActivatorError';
  readonly code: ErrorCode;

  /** The command is several bundles and the library two formats, each with a copy of this class. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: `this` is the subclass, which is tested in the ordinary way.
    const { prototype } = this;
    return (
      value instanceof Error &&
      (prototype === ActivatorError.prototype
        ? value.name === 'ActivatorError'
        : Object.prototype.isPrototypeOf.call(prototype, value))
    );
  }

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `ENOENT`-style code of a system error. */
export function systemCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : undefined;
}
