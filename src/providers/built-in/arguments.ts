import { childAt, type Value } from '../../values/index.js';

/** An argument of a decoded body, or undefined when it is not set. An unknown value counts as set. */
export function argumentOf(config: Value, name: string): Value | undefined {
  const value = childAt(config, name);
  return value?.kind === 'null' ? undefined : value;
}

/** Those of the arguments that are set. */
export function namesSet(config: Value, names: readonly string[]): string[] {
  return names.filter((name) => argumentOf(config, name) !== undefined);
}
