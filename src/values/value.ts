import type { Num } from './float.js';
import type { Type } from './type.js';

/** A set of the bits in `MARK`. */
export type Marks = number;

export const MARK = { none: 0, sensitive: 1, ephemeral: 2, deprecated: 4, writeOnly: 8 } as const;

export type Value = NullValue | UnknownValue | StringValue | NumberValue | BoolValue | SequenceValue | MappingValue;

interface Common {
  readonly type: Type;
  readonly marks: Marks;
}

export interface NullValue extends Common {
  readonly kind: 'null';
}

export interface UnknownValue extends Common {
  readonly kind: 'unknown';
  readonly refinement: Refinement | undefined;
  /**
   * True when a real plan would not know the value either. Only the walk sets it: an operation that
   * makes a new unknown leaves it false, which reads as "unknown to us" and so is never a finding.
   */
  readonly untilApply: boolean;
}

/** What is known about an unknown value. */
export interface Refinement {
  readonly notNull?: boolean;
  readonly prefix?: string;
  readonly min?: Bound;
  readonly max?: Bound;
  readonly minLength?: number;
  readonly maxLength?: number;
}

export interface Bound {
  readonly value: Num;
  readonly inclusive: boolean;
}

export interface StringValue extends Common {
  readonly kind: 'string';
  /** In Unicode normal form C. */
  readonly value: string;
}

export interface NumberValue extends Common {
  readonly kind: 'number';
  readonly value: Num;
}

export interface BoolValue extends Common {
  readonly kind: 'bool';
  readonly value: boolean;
}

/** Facts about everything inside a container, gathered when it is built so that no question needs a deep walk. */
interface Container extends Common {
  readonly nestedMarks: Marks;
  readonly hasUnknown: boolean;
  /** Whether some unknown inside is not `untilApply`. */
  readonly hasUnknownToUs: boolean;
  /** How many values it holds, at any depth. */
  readonly size: number;
  /** How many containers lie inside each other, itself included. */
  readonly depth: number;
}

export interface SequenceValue extends Container {
  readonly kind: 'list' | 'set' | 'tuple';
  /** A set's items are distinct and in Terraform's order. */
  readonly items: readonly Value[];
}

export interface MappingValue extends Container {
  readonly kind: 'map' | 'object';
  /** In no particular order: use `sortedEntries` where order shows. */
  readonly entries: ReadonlyMap<string, Value>;
}
