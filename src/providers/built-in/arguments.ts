import type { Value } from '../../values/index.js';

/** An argument of a decoded body, or undefined when it is not set. An unknown value counts as set. */
export function argumentOf(config: Value, name: string): Value | undefined {
  const value = config.kind === 'object' || config.kind === 'map' ? config.entries.get(name) : undefined;
  return value?.kind === 'null' ? undefined : value;
}
