import { ActivatorError } from '../base/errors.js';

export type ModelFailure =
  /** It may pass: a rate limit, a timeout, a server error, a dropped connection. */
  | 'transient'
  /** No request can work until the user acts: a wrong key, an unknown model, a missing program. */
  | 'setup'
  /** This request was refused or badly answered; another may work. */
  | 'request';

/** A failed call to a model. Its message never holds a key. */
export class ModelError extends ActivatorError {
  readonly failure: ModelFailure;
  /** How long the server asked us to wait. */
  readonly retryAfterMs: number | undefined;

  constructor(failure: ModelFailure, message: string, retryAfterMs?: number) {
    super('unavailable', message);
    this.failure = failure;
    this.retryAfterMs = retryAfterMs;
  }
}
