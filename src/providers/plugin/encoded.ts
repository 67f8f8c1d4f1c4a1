import type { TypedValue } from './wire-types.js';

/** Loads msgpack only when a plugin is really asked something. */
export async function encoded({ value, slot }: TypedValue): Promise<Uint8Array> {
  return (await import('./wire-values.js')).encodeValue(value, slot);
}
