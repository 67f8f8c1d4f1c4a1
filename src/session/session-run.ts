import type { Host } from '../host/index.js';
import type { Run } from '../options/index.js';

/** A run whose roots may be compared with a base. */
export interface SessionRun extends Run {
  /** Shows the files of the base that `compare` names. */
  readonly baseHost?: Host;
}
