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

/**
 * What an unknown stands for. An unknown is more than a gap: it remembers the expression that it came from, down to the
 * inputs and the objects' attributes that nobody has told us. So `"${var.env}-api"` is seen to be the same value in two
 * commits, and another than `"${var.env}-web"`, and a report can spell it. A term points at its operands, which keep
 * their marks, so it is cheap to make.
 */
export type Term =
  /** Given from outside, and the same whenever its name is: `var.region`, `terraform.workspace`. */
  | { readonly kind: 'input'; readonly name: string; readonly label?: string }
  /** Decided by an object's provider. An empty path means the whole object. */
  | { readonly kind: 'attribute'; readonly object: ObjectIdentity; readonly path: Path }
  /** An attribute or element of another value. */
  | { readonly kind: 'part'; readonly of: Value; readonly key: Value }
  /** Known strings and unknowns, joined. */
  | { readonly kind: 'template'; readonly parts: readonly Value[] }
  /** A function, by its name without `core::`. */
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly Value[] }
  /** Any other way to compute a value. `label` is how people know it, and makes no difference to what it is. */
  | { readonly kind: 'form'; readonly form: Form; readonly args: readonly Value[]; readonly label?: string };

/** Tells a cloud's object from all others, also from those that had its address before. */
export interface ObjectIdentity {
  /** Where it was made. */
  readonly address: string;
  readonly type: string;
  /** That of the state in which it first stands. */
  readonly serial: number;
}

export type Operator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%' | '!';

/** Each with its operands. */
export type Form =
  | Operator
  /** The condition and the two results. */
  | 'conditional'
  /** What decides which elements a `for` expression gives, and then a tuple of those elements. */
  | 'for-tuple'
  | 'for-object'
  | 'for-groups'
  /** The texts that a `%{for}` directive joins. */
  | 'template-loop'
  /** The source, and what is taken of each `splat-item` in it. */
  | 'splat'
  | 'splat-item'
  /** Keys and values in turn, of an object with an unknown key. */
  | 'object'
  /** The collection or the number that a block is repeated over. */
  | 'each.key'
  | 'each.value'
  | 'count.index'
  /** Which instances a block has, and a tuple of them. */
  | 'instances'
  /** The blocks that are written out, and for each `dynamic` one its `for_each` and its content. */
  | 'dynamic'
  /** The arguments of a block that has no schema. */
  | 'body'
  /** The text of a call whose module could not be loaded. */
  | 'module'
  /** The text of code that fails, and the values that it reads. */
  | 'error'
  /** A value, and the defaults of its type's optional attributes. */
  | 'optional'
  /** A value, and what takes its place if it is null. */
  | 'default'
  /** A data source's type, its arguments, its provider's settings and a digest of the files that it names. */
  | 'read'
  /** A variable, and digests of the encrypted files that may set it. */
  | 'decrypted'
  /** A digest of a value that may not be shown, and its kind. The label says why. */
  | 'concealed'
  /** A text in which Terragrunt has yet to fill something in. */
  | 'token';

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
