import type { Num } from './float.js';
import type { Type } from './type.js';

/** A set of the bits in `MARK`. */
export type Marks = number;

/**
 * `private` is ours alone. It marks what comes from outside the repository, such as the job's environment, and all that
 * is computed from it. It keeps a value out of messages, changes no verdict, and no expression can take it off.
 */
export const MARK = { none: 0, sensitive: 1, ephemeral: 2, deprecated: 4, writeOnly: 8, private: 16 } as const;

export type Value = NullValue | UnknownValue | StringValue | NumberValue | BoolValue | SequenceValue | MappingValue;

interface Common {
  readonly type: Type;
  readonly marks: Marks;
  /** Why the value is marked deprecated: a sentence for each deprecated thing that it comes from. */
  readonly deprecations?: readonly string[] | undefined;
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
  /** What the value is, in terms of what we do not know. With none, it cannot be told to be the same as any other. */
  readonly standsFor: Term | undefined;
}

/** The way to a part of a value: attribute names and keys, and positions. */
export type Path = readonly (string | number)[];

/** What an unknown stands for. A term points at its operands, which keep their marks, so it is cheap to make. */
export type Term =
  /** Given from outside, and the same whenever its name is: `var.region`, `terraform.workspace`. */
  | { readonly kind: 'input'; readonly name: string }
  /** Decided by the provider for the instance with this full address. An empty path means the whole object. */
  | { readonly kind: 'attribute'; readonly address: string; readonly path: Path }
  /** An attribute or element of another value. */
  | { readonly kind: 'part'; readonly of: Value; readonly key: Value }
  /** Known strings and unknowns, joined. */
  | { readonly kind: 'template'; readonly parts: readonly Value[] }
  /** A function by its name without `core::`, or a piece of syntax: `+`, `?:`, `[*]`, `for`. */
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Value[] };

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
export interface Contents {
  readonly nestedMarks: Marks;
  readonly hasUnknown: boolean;
  /** Whether some unknown inside is not `untilApply`. */
  readonly hasUnknownToUs: boolean;
  /** Whether some unknown inside has no `standsFor`. */
  readonly hasAnonymous: boolean;
  /** How many values it holds, at any depth. */
  readonly size: number;
  /** How many containers lie inside each other, itself included. */
  readonly depth: number;
}

export interface SequenceValue extends Common, Contents {
  readonly kind: 'list' | 'set' | 'tuple';
  /** A set's items are distinct and in Terraform's order. */
  readonly items: readonly Value[];
}

export interface MappingValue extends Common, Contents {
  readonly kind: 'map' | 'object';
  /** In no particular order: use `sortedEntries` where order shows. */
  readonly entries: ReadonlyMap<string, Value>;
}
