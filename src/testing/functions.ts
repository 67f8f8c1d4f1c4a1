import { randomUUID } from 'node:crypto';
import type { Callable } from '../hcl/index.js';
import { defineFunction, types } from '../values/index.js';

const giving = (result: () => string): Callable =>
  defineFunction({ params: [], returns: types.string, call: () => result() });

/** The present time, as `timestamp()` writes it. */
export function presentTime(): string {
  return new Date().toISOString().replace(/\.\d+Z$/, 'Z');
}

/** The functions that have a result only in an apply, and in a test file's own variables. */
export const FUNCTIONS_OF_APPLY: ReadonlyMap<string, Callable> = new Map([
  ['timestamp', giving(presentTime)],
  ['uuid', giving(randomUUID)],
]);
