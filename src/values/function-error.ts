import type { Cause } from '../diagnostics/index.js';

/** A mistake of the caller's, thrown by a function or by arithmetic. The message is a clause: `it must not be empty`. */
export class FunctionError extends Error {
  /** The argument to blame, counted from 0. With none, the whole call is blamed. */
  readonly argumentIndex: number | undefined;
  declare readonly cause?: Cause;

  constructor(message: string, argumentIndex?: number, cause?: Cause) {
    super(message, cause && { cause });
    this.argumentIndex = argumentIndex;
  }
}
